import { workflowOf } from '@app/config';
import { type CompiledConfig, type CallableTool, type Graph, namesOf, nextMoveOf, parseArguments } from '@app/engine';
import { reproduce } from '@app/engine';
import { allPages, type Call } from '@app/protocol';
import { PAGE_SIZE, type Records } from './records.js';

export interface Diagnosis {
  /** `stranded` is stored work that this config could not carry on. */
  level: 'stranded' | 'warning';
  subject: string;
  problem: string;
}

function problemWithCall(graph: Graph, call: Call): string | undefined {
  if (!graph.agent(call.agent)) return `Its agent ${call.agent} is gone. Map it in renamed.agents.`;
  const callable = graph.find(call);
  if (!callable) {
    return call.target
      ? `${call.agent} no longer hands off to ${call.target}.`
      : `${call.agent} no longer has ${call.tool}. Map it in renamed.tools.`;
  }
  if (reproduce(callable, call)) return undefined;
  const parsed = parseArguments(callable, call.argumentsText);
  return 'problem' in parsed
    ? `Its arguments no longer fit the schema of ${callable.name}: ${parsed.problem}`
    : `The schema of ${callable.name} now changes its arguments, so it will need a new card.`;
}

async function* findChangedWorkflows(graph: Graph, records: Records): AsyncGenerator<Diagnosis> {
  for await (const open of allPages((cursor) => records.workflows({ cursor, limit: PAGE_SIZE }))) {
    const subject = `workflow ${open.workflow} in ${open.sessionId}`;
    const move = await nextMoveOf(graph, open);
    if (move.type === 'changed') yield { level: 'stranded', subject, problem: `It cannot go on. ${move.problem}` };
    else if (workflowOf(graph.agent(open.workflow))?.version !== open.version) {
      const problem = 'Its code has changed. The steps so far still fit, and the rest will follow the new code.';
      yield { level: 'warning', subject, problem };
    }
  }
}

/** Stored work that a config would strand. */
export async function* findStranded({ graph }: CompiledConfig, records: Records): AsyncGenerator<Diagnosis> {
  for await (const call of allPages((cursor) => records.calls({ open: true, cursor, limit: PAGE_SIZE }))) {
    const problem = problemWithCall(graph, call);
    const subject = `${call.approvalId ? `card ${call.approvalId}` : `call ${call.id}`} in ${call.sessionId}`;
    const unlisted = call.kind === 'tool' && !graph.find(call) && graph.mcp.unlistedOf(graph.agent(call.agent));
    if (unlisted) {
      const doubt = `It could not be checked, since ${call.tool} may be a tool of the MCP server "${unlisted.name}", which is down.`;
      yield { level: 'warning', subject, problem: doubt };
    } else if (problem) yield { level: 'stranded', subject, problem };
  }
  yield* findChangedWorkflows(graph, records);
  const idle = new Map<string, number>();
  const lostEntries = new Set<string>();
  for await (const { id, agent, entry, status } of allPages((cursor) =>
    records.sessions({ cursor, limit: PAGE_SIZE }),
  )) {
    if (entry && !graph.settings.entries.has(entry)) lostEntries.add(entry);
    if (graph.agent(agent)) continue;
    const problem = `Its agent ${agent} is gone, so ${graph.entryOf({ entry }).name} would take over. Map it in renamed.agents.`;
    if (status === 'idle') idle.set(agent, (idle.get(agent) ?? 0) + 1);
    else yield { level: 'stranded', subject: `session ${id}`, problem };
  }
  for (const [agent, count] of idle) {
    const problem = `It is gone, so its idle sessions (${count}) would go on with ${graph.settings.entries.size > 0 ? 'the agents that they started at' : graph.entry.name}.`;
    yield { level: 'warning', subject: `agent ${agent}`, problem };
  }
  for (const entry of lostEntries) {
    const problem = `It is gone, so the input guardrails of ${graph.entry.name} would check the messages of its sessions.`;
    yield { level: 'warning', subject: `entry ${entry}`, problem };
  }
}

function isWrite({ settings, inner }: CallableTool): boolean {
  return !inner && (settings.effect ?? 'write') === 'write';
}

/** What a config leaves ungated, and what could not be checked. */
export function findGaps({ graph, policy, warnings }: CompiledConfig): Diagnosis[] {
  const uncovered = graph.callables
    .filter((callable) => callable.kind === 'tool')
    .filter((tool) => isWrite(tool) && policy.rulesOn(tool).length === 0)
    .map((tool) => ({
      subject: `tool ${namesOf(tool)[0]}`,
      problem: `${tool.settings.effect ? 'It is a write' : 'It has no effect set, so it counts as a write,'} and no rule covers it. ${
        tool.unvouched ? 'Any reviewer can approve it.' : 'Only its own needsApproval can stop it.'
      }`,
    }));
  const unheeded = graph.callables
    .filter((one) => one.kind === 'tool' && one.settings.checks?.length && policy.rulesOn(one).length === 0)
    .map((tool) => ({
      subject: `tool ${namesOf(tool)[0]}`,
      problem: 'It has checks, and no rule acts on what they find.',
    }));
  const hosted = [...graph.agents.values()].flatMap((agent) =>
    agent.tools
      .filter(({ type }) => type === 'hosted_tool')
      .map(({ name }) => ({
        subject: `tool ${agent.name}.${name}`,
        problem: 'It is hosted: it runs at the provider, beyond the gate.',
      })),
  );
  const down = graph.mcp.links
    .filter(({ problem }) => problem !== undefined)
    .map(({ name, problem }) => ({
      subject: `MCP server ${name}`,
      problem: `It is down: ${problem}. Its tools, and the rules and settings that name them, were not checked.`,
    }));
  const others = warnings.map((problem) => ({ subject: 'config', problem }));
  return [...down, ...uncovered, ...unheeded, ...hosted, ...others].map((gap) => ({ level: 'warning', ...gap }));
}
