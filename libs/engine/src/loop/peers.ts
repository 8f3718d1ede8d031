import { randomUUID } from 'node:crypto';
import { workflowOf } from '@app/config';
import type { SessionState } from '@app/store';
import type { Graph } from '../agents/graph.js';
import { reproduce } from '../agents/written-form.js';
import type { Runtime } from '../runtime/runtime.js';
import { hasResult, openRuns } from '../state/select.js';

const BEAT_MS = 2500;

/* What a config can do, and what a session needs, are lists of names in one spelling. */
const agentName = (agent: string): string => `agent ${agent}`;
const callName = (agent: string, tool: string, target: string | null): string =>
  target === null ? `call ${agent} ${tool}` : `handoff ${agent} ${tool} ${target}`;
const workflowName = (agent: string, version: string): string => `workflow ${agent} ${version}`;
const entryName = (entry: string): string => `entry ${entry}`;
const configName = (version: string): string => `config ${version}`;

function abilitiesOf({ graph, policy }: Runtime): string[] {
  const agents = [...graph.agents.values()];
  return [
    configName(policy.version),
    ...Array.from(graph.settings.entries.keys(), entryName),
    ...agents.map(({ name }) => agentName(name)),
    ...agents.flatMap((agent) => {
      const workflow = workflowOf(agent);
      return workflow ? [workflowName(agent.name, workflow.version)] : [];
    }),
    ...graph.callables.map((one) => callName(one.agent.name, one.name, one.kind === 'handoff' ? one.target : null)),
  ];
}

function lackedBy(graph: Graph, state: SessionState): string[] {
  const agents = [state.session, ...openRuns(state)].filter(({ agent }) => !graph.agent(agent));
  const workflows = state.session.workflows.filter(
    ({ workflow, version }) => workflowOf(graph.agent(workflow))?.version !== version,
  );
  const calls = state.calls.filter(
    (call) =>
      call.kind !== 'withdrawal' && (['proposed', 'ready', 'delegated'].includes(call.status) || hasResult(call)),
  );
  const { entry } = state.session;
  return [
    ...(entry && !graph.settings.entries.has(entry) ? [entryName(entry)] : []),
    ...agents.map(({ agent }) => agentName(agent)),
    ...workflows.map(({ workflow, version }) => workflowName(workflow, version)),
    ...calls.flatMap((call) => {
      const callable = graph.find(call);
      if (!callable) return [callName(call.agent, call.tool, call.target)];
      // Only the config that judged it is known to read its arguments as they were approved.
      const judgedBy = call.status === 'ready' && call.verdict?.configVersion;
      return judgedBy && !reproduce(callable, call) ? [configName(judgedBy)] : [];
    }),
  ];
}

/** The other workers on this database. During a rolling deploy, some have another config. */
export class Peers {
  private readonly id = randomUUID();
  private readonly heartbeat: NodeJS.Timeout | undefined;
  private announced: Promise<void> = Promise.resolve();

  constructor(private readonly runtime: Runtime) {
    if (runtime.store.database.embedded) return;
    this.announce(true);
    this.heartbeat = setInterval(() => this.announce(true), BEAT_MS);
  }

  /** Whether the session needs something that this node's config lacks, and another's has. It asks only if so. */
  async canDoBetter(state: SessionState): Promise<boolean> {
    const { graph, store } = this.runtime;
    // Or two nodes with one config could each leave the session to the other.
    const isOwn = (name: string): boolean => abilitiesOf(this.runtime).includes(name);
    const lacked = this.heartbeat ? lackedBy(graph, state).filter((name) => !isOwn(name)) : [];
    if (lacked.length === 0) return false;
    await this.announced;
    return store.nodes.othersHaveAny(this.id, lacked);
  }

  async stop(): Promise<void> {
    if (!this.heartbeat) return;
    clearInterval(this.heartbeat);
    this.announce(false);
    await this.announced;
  }

  private announce(isUp: boolean): void {
    const { store, log } = this.runtime;
    this.announced = this.announced
      .then(() => store.nodes.announce(this.id, abilitiesOf(this.runtime), isUp))
      .catch((error: unknown) => log.warn({ err: error }, 'This node could not tell the others what it can do.'));
  }
}
