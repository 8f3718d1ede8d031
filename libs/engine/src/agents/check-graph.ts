import type { Agent, Tool } from '@openai/agents';
import { checkAll, checkEach, ConfigError, messageOf, type Settings, suggestion } from '@app/config';
import { agentBehind, isSandboxAgent, namespaceOf } from '../sdk/internals.js';
import { hasTypedOutput } from '../sdk/items.js';
import { namesOf, WITHDRAW_TOOL } from './callable.js';
import type { Graph } from './graph.js';
import { validatorFor } from './json-schema.js';

/** The SDK feature, if this tool uses one that would act outside the gate. */
function ungatedFeature(tool: Tool): string | undefined {
  if (tool.type === 'hosted_tool') {
    const { type, require_approval: approval = 'never' } = tool.providerData ?? {};
    if (type === 'tool_search' || type === 'programmatic_tool_calling') return type;
    return type === 'mcp' && approval !== 'never' ? 'requireApproval on a hosted MCP tool' : undefined;
  }
  if (tool.type !== 'function') return `a ${tool.type} tool`;
  if (tool.deferLoading) return 'deferLoading';
  if (namespaceOf(tool)) return 'toolNamespace';
  if (tool.allowedCallers?.includes('programmatic')) return 'programmatic tool calling';
  return 'on' in tool && !agentBehind(tool) ? 'a copy of what asTool() returned' : undefined;
}

function checkAgent(agent: Agent): void {
  if (isSandboxAgent(agent))
    throw new ConfigError(`${agent.name} is a SandboxAgent, which cannot be gated. Use an Agent.`);
  for (const tool of agent.tools) {
    const feature = ungatedFeature(tool);
    if (!feature) continue;
    throw new ConfigError(`${agent.name}.${tool.name} uses ${feature}, which cannot be gated. Use a function tool.`);
  }
}

export function checkCallables(graph: Graph): void {
  for (const callable of graph.callables) {
    const [qualified] = namesOf(callable);
    const isBuiltIn = callable.kind === 'tool' && callable.isBuiltIn;
    const taken = [WITHDRAW_TOOL, ...graph.builtInsOf(callable.agent).map(({ name }) => name)];
    if (!isBuiltIn && taken.includes(callable.name))
      throw new ConfigError(`${qualified} has the name of a built-in tool. Rename it.`);
    if (callable.kind === 'tool' && callable.settings.deferred && (isBuiltIn || callable.inner || callable.mcp))
      throw new ConfigError(
        `${qualified} cannot be deferred: only a function tool of your own is given the call's id.`,
      );
    try {
      validatorFor(callable.schema, false);
    } catch (error) {
      throw new ConfigError(`The schema of ${qualified} is not valid JSON Schema: ${messageOf(error)}. Fix it.`, {
        cause: error,
      });
    }
  }
}

function checkNames(graph: Graph, { tools, agents, mcp, renamed }: Settings): void {
  const toolNames = graph.callables.filter(({ kind }) => kind === 'tool').flatMap(namesOf);
  const agentNames = [...graph.agents.keys()];
  const references: [key: string, used: Iterable<string>, kind: string, known: string[]][] = [
    ['tools', tools.keys(), 'function tool', toolNames],
    ['agents', agents.keys(), 'agent', agentNames],
    ['mcp', mcp.keys(), 'MCP server', graph.mcp.links.map(({ server }) => server.name)],
    ['renamed.tools', renamed.tools.values(), 'function tool', toolNames],
    ['renamed.agents', renamed.agents.values(), 'agent', agentNames],
  ];
  checkEach(references, ([key, used, kind, known]) =>
    checkEach(used, (name) => {
      if (known.includes(name) || (kind === 'function tool' && graph.mcp.mayYetHave(name))) return;
      throw new ConfigError(`${key} names "${name}", which is no reachable ${kind}. ${suggestion(name, known)}`);
    }),
  );
}

function checkPlans(graph: Graph, { agents }: Settings): void {
  for (const agent of graph.agents.values()) {
    if (!agents.get(agent.name)?.plan || graph.builtInsOf(agent).length > 0) continue;
    throw new ConfigError(
      `agents.${agent.name}.plan needs an agent that has a model and can hold the conversation. Remove it.`,
    );
  }
}

/** Throws a `ConfigError` that lists what cannot work. */
export function checkGraph(graph: Graph, settings: Settings): void {
  checkAll(
    () => checkEach(graph.agents.values(), checkAgent),
    () => checkCallables(graph),
    () => checkNames(graph, settings),
    () => checkPlans(graph, settings),
  );
}

/** For what is probably a mistake. */
export function graphWarnings(graph: Graph, settings: Settings): string[] {
  return graph
    .speakers()
    .filter((agent) => hasTypedOutput(agent) && !settings.agents.get(agent.name)?.render)
    .map(
      ({ name }) =>
        `${name} has an outputType, so customers see none of its answers until agents.${name}.render is set.`,
    );
}
