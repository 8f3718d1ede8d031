import type { Agent, AgentOutputType, ModelRequest, ModelSettings } from '@openai/agents';
import type { EnabledTools } from '../agents/graph.js';
import { adjustForLegacyModel, hasOwnModelSettings, implicitModelSettings } from '../sdk/internals.js';
import { mergeModelSettings, serializeHandoff, serializeOutputType, serializeTool } from '../sdk/internals.js';
import { trimToLatestCompaction } from '../sdk/internals.js';
import type { Item } from '../sdk/items.js';
import type { Target } from './models.js';
import type { RunConfig } from './run-config.js';

export interface RequestParts {
  agent: Agent;
  runConfig: RunConfig;
  enabled: EnabledTools;
  history: Item[];
  builtInTools: ModelRequest['tools'];
  hasUsedTools: boolean;
  /** In the place of the agent's. */
  instructions?: string;
  /** To follow the instructions. */
  additions: string[];
}

function settingsFor({ agent, runConfig, hasUsedTools }: RequestParts, { model, name, isExplicit }: Target) {
  const isOwn = hasOwnModelSettings(agent);
  const stored = Object.hasOwn(agent.modelSettings, 'store') ? { store: agent.modelSettings.store } : undefined;
  const own = isOwn ? agent.modelSettings : stored;
  const promptOwnsModel = model.supportsPromptModelSelection && agent.prompt !== undefined && !isExplicit;
  const implicit = isOwn || promptOwnsModel ? undefined : implicitModelSettings(isExplicit, name);
  const merged = mergeModelSettings(mergeModelSettings(implicit, runConfig.modelSettings), own);
  const adjusted = adjustForLegacyModel(isExplicit, own ?? implicit ?? {}, merged, name);
  const resets = agent.resetToolChoice && hasUsedTools && adjusted.toolChoice !== 'none';
  const hasEffort = (settings?: ModelSettings): boolean => settings?.reasoning?.effort !== undefined;
  return {
    modelSettings: resets ? { ...adjusted, toolChoice: undefined } : adjusted,
    _internal: {
      reasoningEffortImplicit: hasEffort(implicit) && !hasEffort(runConfig.modelSettings) && !hasEffort(own),
    },
  };
}

async function modelDataOf(parts: RequestParts): Promise<{ input: Item[]; instructions?: string }> {
  const { agent, runConfig, history, additions } = parts;
  const { runContext, callModelInputFilter } = runConfig;
  const own = parts.instructions ?? (await agent.getSystemPrompt(runContext));
  const instructions = additions.length > 0 ? [own ?? '', ...additions].join('\n\n').trimStart() : own;
  if (!callModelInputFilter) return { input: history, instructions };
  const modelData = { input: structuredClone(trimToLatestCompaction(history)), instructions };
  const filtered = await callModelInputFilter({
    modelData,
    agent: agent as Agent<unknown, AgentOutputType>,
    context: runContext.context,
  });
  if (!Array.isArray(filtered?.input))
    throw new Error('callModelInputFilter must return an object with an input array.');
  return { input: filtered.input, instructions: filtered.instructions ?? instructions };
}

/** The request that the SDK's runner would make at this step. Its `input` is the history, for `buildInput`. */
export async function prepareRequest(parts: RequestParts): Promise<(target: Target) => ModelRequest> {
  const { agent, runConfig, enabled } = parts;
  const { input, instructions } = await modelDataOf(parts);
  const prompt = await agent.getPrompt(runConfig.runContext);
  return (target) => ({
    systemInstructions: instructions,
    prompt,
    ...(target.isExplicit && { overridePromptModel: true }),
    input,
    ...settingsFor(parts, target),
    tools: [...enabled.tools.map(serializeTool), ...parts.builtInTools],
    toolsExplicitlyProvided: agent.hasExplicitToolConfig(),
    handoffs: enabled.handoffs.map(serializeHandoff),
    outputType: serializeOutputType(agent.outputType),
    tracing: false,
  });
}
