import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Agent, AgentInputItem, FunctionTool, Handoff, ModelRequest, ModelSettings } from '@openai/agents';
import type { protocol, RunItem, Tool } from '@openai/agents';
import { ConfigError } from '@app/config';

/*
 * The pieces of the SDK's runner that we call, so that a model sees what the bare SDK would show it. The SDK does not
 * export them, which is why only tested versions are peers and why `selfTest` runs at start-up.
 */

export type AnyFunctionTool = Extract<Tool, { type: 'function' }>;

const require = createRequire(import.meta.url);
const besideSdk = createRequire(require.resolve('@openai/agents'));
const core = besideSdk.resolve('@openai/agents-core');
const openai = besideSdk.resolve('@openai/agents-openai');

export const SDK_ADVICE = "Install a version in countersign's peerDependencies.";

/** `scripts/build-commonjs.mjs` makes this read the SDK's CommonJS build, and takes this file's `await`s away. */
async function internal<Signature>(file: string, name: string, from = core): Promise<Signature> {
  const path = join(dirname(from), `${file}.mjs`);
  const found: Signature | undefined = existsSync(path)
    ? (await import(/* @vite-ignore */ pathToFileURL(path).href))[name]
    : undefined;
  if (found) return found;
  throw new ConfigError(`This @openai/agents has no ${name}. ${SDK_ADVICE}`);
}

/** Arguments as a tool has parsed them. */
export interface PreparedInput {
  result: { success: true; value: unknown } | { success: false; error: unknown };
}

export const prepareFunctionToolInput = await internal<
  (tool: FunctionTool, input: string) => PreparedInput | undefined
>('tool', 'prepareFunctionToolInput');

export const setFunctionToolPreparedInput = await internal<(details: object, prepared: PreparedInput) => void>(
  'tool',
  'setFunctionToolPreparedInput',
);

export const hasApprovalPredicate = await internal<(tool: FunctionTool) => boolean>(
  'tool',
  'hasDynamicFunctionToolApprovalPolicy',
);

export const toSmartString = await internal<(value: unknown) => string>('utils/smartString', 'toSmartString');

/** That of `setDefaultOpenAIKey`, else `OPENAI_API_KEY`. */
export const defaultOpenAIKey = await internal<() => string | undefined>('defaults', 'getDefaultOpenAIKey', openai);

/** False after `setOpenAIAPI('chat_completions')`. */
export const usesResponsesByDefault = await internal<() => boolean>('defaults', 'shouldUseResponsesByDefault', openai);

export const serializeTool = await internal<(tool: Tool) => ModelRequest['tools'][number]>(
  'utils/serialize',
  'serializeTool',
);

export const serializeHandoff = await internal<(handoff: Handoff) => ModelRequest['handoffs'][number]>(
  'utils/serialize',
  'serializeHandoff',
);

export const serializeOutputType = await internal<(outputType: unknown) => ModelRequest['outputType']>(
  'utils/tools',
  'convertAgentOutputTypeToSerializable',
);

export const mergeModelSettings = await internal<(base?: ModelSettings, override?: ModelSettings) => ModelSettings>(
  'runner/modelSettings',
  'mergeModelSettings',
);

export const adjustForLegacyModel = await internal<
  (modelIsExplicit: boolean, own: ModelSettings, merged: ModelSettings, name?: string) => ModelSettings
>('runner/modelSettings', 'adjustModelSettingsForLegacyModel');

export const implicitModelSettings = await internal<(modelIsExplicit: boolean, name?: string) => ModelSettings>(
  'runner/runConfig',
  'getImplicitModelSettingsForResolvedModel',
);

export const resolveNameCollisions = await internal<
  (tools: Tool[], handoffs: Handoff[], policy: 'warn') => { tools: Tool[]; handoffs: Handoff[] }
>('runner/modelPreparation', 'resolveModelVisibleToolNameCollisions');

export const toolResultItem = await internal<
  (
    call: protocol.FunctionCallItem,
    output: unknown,
    options: { outputSchema?: unknown },
  ) => protocol.FunctionCallResultItem
>('runner/toolExecution', 'getToolCallOutputItem');

export const itemsOfRunItems = await internal<(items: RunItem[]) => AgentInputItem[]>(
  'runner/items',
  'extractOutputItemsFromRunItems',
);

export const dropOrphanCalls = await internal<(items: AgentInputItem[]) => AgentInputItem[]>(
  'runner/items',
  'dropOrphanToolCalls',
);

export const trimToLatestCompaction = await internal<(items: AgentInputItem[]) => AgentInputItem[]>(
  'runner/items',
  'trimToLatestCompaction',
);

export const mcpBindingOf = await internal<
  (tool: FunctionTool) => { serverIndex: number | null; toolName: string } | null
>('toolIdentity', 'getMcpToolBinding');

export const mcpPublicName = await internal<(name: string) => string>('mcpLogging', 'getMcpServerExternalName');

const bindToSource = await internal<(view: Agent, source: Agent, moreTools: Tool[]) => void>(
  'agentToolConfiguration',
  'registerPreparedAgentTools',
);

/** A view of the agent with other servers. `isEnabled` and `toolFilter` are still handed the agent itself. */
export function withMcpServers(agent: Agent, mcpServers: Agent['mcpServers']): Agent {
  const view: Agent = Object.create(agent, { mcpServers: { value: mcpServers } });
  bindToSource(view, agent, []);
  return view;
}

export const namespaceOf = await internal<(tool: FunctionTool) => string | undefined>(
  'toolIdentity',
  'getExplicitFunctionToolNamespace',
);

/** The agent behind a tool that `agent.asTool()` made. */
export const agentBehind = await internal<(tool: FunctionTool) => Agent | undefined>(
  'agentToolSourceRegistry',
  'getAgentToolSourceAgent',
);

export function hasOwnModelSettings(agent: Agent): boolean {
  return Reflect.apply(Reflect.get(agent, 'hasExplicitModelSettings'), agent, []);
}

export const isSandboxAgent = await internal<(agent: Agent) => boolean>('sandbox/runtime/agentKeys', 'isSandboxAgent');
