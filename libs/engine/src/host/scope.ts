import type { InputGuardrail, OutputGuardrail, RunConfig, RunContext } from '@openai/agents';
import type { CallRow } from '@app/store';
import type { CallableTool } from '../graph/callable.js';
import type { ModelOverrides } from '../models/models.js';
import { captureInnerRun } from '../sdk/agent-tool.js';
import type { ToolInput } from '../sdk/invoke-tool.js';
import { callItem, type Item } from '../sdk/items.js';

/** What the SDK would call the run's config: ours for the main conversation, `asTool()`'s for a child run. */
export interface Scope
  extends ModelOverrides, Partial<Pick<RunConfig, 'modelSettings' | 'callModelInputFilter' | 'handoffInputFilter'>> {
  runContext: RunContext;
  inputGuardrails?: InputGuardrail[];
  outputGuardrails?: OutputGuardrail[];
  maxTurns?: number | null;
  /** What a child run starts from. */
  input?: string | Item[];
}

export function agentToolInput(call: CallRow, { model, modelProvider, modelSettings }: Scope): ToolInput {
  const toolCall = callItem(call.id, call.tool, call.argumentsText);
  return { toolCall, parentRunConfig: { model, modelProvider, modelSettings } };
}

export async function childScope(call: CallRow, { tool }: CallableTool, outer: Scope): Promise<Scope> {
  const { runner, input, options } = await captureInnerRun(tool, outer.runContext, agentToolInput(call, outer));
  const { model, modelProvider, modelSettings, callModelInputFilter, handoffInputFilter, inputGuardrails } =
    runner.config;
  return {
    runContext: options.context ?? outer.runContext,
    input,
    maxTurns: options.maxTurns,
    model,
    modelProvider,
    modelSettings,
    callModelInputFilter: options.callModelInputFilter ?? callModelInputFilter,
    handoffInputFilter,
    inputGuardrails,
    outputGuardrails: runner.config.outputGuardrails as OutputGuardrail[] | undefined,
  };
}
