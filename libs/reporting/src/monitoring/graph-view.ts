import { RunContext } from '@openai/agents';
import { workflowOf } from '@app/config';
import { type Callable, type CallableTool, type Graph, hasApprovalPredicate, type Policy } from '@app/engine';
import type { AgentGraph, Gate, GraphTool } from '@app/protocol';

/** What can be said without a call: a predicate needs one. */
export async function howOftenApproved({ unvouched, tool }: CallableTool): Promise<GraphTool['needsApproval']> {
  if (unvouched) return 'always';
  if (hasApprovalPredicate(tool)) return 'sometimes';
  return (await tool.needsApproval(new RunContext(), '')) ? 'always' : 'never';
}

export async function graphView(graph: Graph, policy: Policy): Promise<AgentGraph> {
  const gatesOn = (callable: Callable): Gate[] =>
    policy.rulesOn(callable).map(({ settings: { name, action, when, roles = [], approvals = 1 } }) => ({
      rule: name,
      action,
      when: typeof when === 'function' ? 'function' : (when ?? null),
      roles,
      approvals,
    }));
  const toolView = async (tool: CallableTool): Promise<GraphTool> => ({
    name: tool.name,
    effect: tool.settings.effect ?? null,
    needsApproval: await howOftenApproved(tool),
    agent: tool.inner?.name ?? null,
    gates: gatesOn(tool),
  });
  const agents = [...graph.agents.values()].map(async (agent) => {
    const own = graph.callables.filter((callable) => callable.agent === agent);
    return {
      name: agent.name,
      kind: workflowOf(agent) ? ('workflow' as const) : ('agent' as const),
      tools: await Promise.all(own.filter((callable) => callable.kind === 'tool').map(toolView)),
      hostedTools: agent.tools.filter(({ type }) => type === 'hosted_tool').map(({ name }) => name),
      handoffs: own
        .filter((callable) => callable.kind === 'handoff')
        .map((handoff) => ({ target: handoff.target, gates: gatesOn(handoff) })),
    };
  });
  return {
    entry: graph.entry.name,
    entries: Object.fromEntries(Array.from(graph.settings.entries, ([name, { agent }]) => [name, agent.name])),
    app: graph.settings.app,
    configVersion: policy.version,
    agents: await Promise.all(agents),
    mcpServers: graph.mcp.states(),
  };
}
