import type { Settings } from '@app/config';
import type { SessionEvent } from '@app/protocol';
import type { AlsoLoad, Commit, Draft, SessionRow, SessionState, Sql, Store } from '@app/store';
import type { CompiledConfig } from '../agents/compiled-config.js';
import type { Graph } from '../agents/graph.js';
import type { Policy } from '../agents/policy/policy.js';
import type { Log } from '../base/log.js';
import type { Outbox } from '../base/outbox.js';
import type { SessionStore } from '../base/session-store.js';
import { Signals } from '../base/signals.js';
import type { Voters } from '../base/voters.js';
import { type Conventions, normalise } from '../state/normalise.js';
import type { Effects } from './effects.js';

function endsAnswer({ type, data }: SessionEvent): boolean {
  return type === 'model.finished' ? !data.failure : type === 'run.failed' || type === 'run.cancelled';
}

/** What the engine is plugged into. */
export interface Ports<Kept extends SessionStore = Store> {
  store: Kept;
  log: Log;
  effects: Effects;

  outbox: Outbox;
  voters: Voters;
}

/** What every part of the engine shares. */
export class Runtime<Kept extends SessionStore = Store> {
  readonly signals = new Signals();
  readonly settings: Settings;
  readonly graph: Graph;
  readonly policy: Policy;
  readonly store: Kept;
  readonly log: Log;
  readonly effects: Effects;

  readonly outbox: Outbox;
  readonly voters: Voters;
  private readonly conventions: Conventions;

  constructor(
    readonly compiled: CompiledConfig,
    ports: Ports<Kept>,
  ) {
    ({ settings: this.settings, graph: this.graph, policy: this.policy } = compiled);
    ({ store: this.store, log: this.log, effects: this.effects, outbox: this.outbox, voters: this.voters } = ports);
    this.conventions = {
      currentName: (agent) => this.graph.currentName(agent),
      askForPersonOnFailure: this.settings.askForPersonOnFailure,
      hasAdvisor: this.settings.advisor !== undefined,
    };
  }

  /** False if another session has its `clientKey`. */
  async create(session: SessionRow): Promise<boolean> {
    if (!(await this.store.journal.create(session))) return false;
    const local = { events: [], approvals: [], state: { session, runs: [], calls: [], approvals: [], messages: [] } };
    this.signals.emit('change', {
      sessionId: session.id,
      userId: session.userId,
      seq: 0,
      cardIds: [],
      queues: [],
      cancelledRuns: [],
      endsAnswer: false,
      local,
    });
    return true;
  }

  /** Changes a session, with all that follows from the change, and tells listeners. See `Journal.commit`. */
  async commit<Result>(base: SessionState, change: (draft: Draft) => Result, also?: AlsoLoad): Promise<Commit<Result>> {
    const commit = await this.store.journal.commit(base, this.withConsequences(change), also);
    this.announce(commit);
    return commit;
  }

  /** As `commit`, in one transaction with what `act` writes. See `Journal.commitLocked`. */
  async commitLocked<Result>(
    this: Runtime,
    sessionId: string,
    act: (sql: Sql) => Promise<(draft: Draft) => Result>,
  ): Promise<Result> {
    const commit = await this.store.journal.commitLocked(sessionId, async (sql) =>
      this.withConsequences(await act(sql)),
    );
    this.announce(commit);
    return commit.result;
  }

  private withConsequences<Result>(change: (draft: Draft) => Result): (draft: Draft) => Result {
    return (draft) => {
      const result = change(draft);
      normalise(draft, this.conventions);
      this.outbox.queue(draft);
      return result;
    };
  }

  private announce({ draft, changedApprovals }: Commit<unknown>): void {
    const { session, events, jobs, runs, calls } = draft;
    const before = draft.base.session;
    const wasRead = session.unreadSeq !== before.unreadSeq || session.wait?.unreadSeq !== before.wait?.unreadSeq;
    if (events.length + changedApprovals.length + jobs.length === 0 && !wasRead) return;
    this.signals.emit('change', {
      sessionId: session.id,
      userId: session.userId,
      seq: session.seq,
      cardIds: changedApprovals.map(({ id }) => id),
      queues: [...new Set(jobs.filter((job) => !job.startAfter).map(({ queue }) => queue))],
      cancelledRuns: runs.filter(({ status }) => status === 'cancelled').map(({ id }) => id),
      stoppedCalls: calls.filter(({ outcome }) => outcome === 'stopped').map(({ id }) => id),
      endsAnswer: events.some(endsAnswer),
      local: { events, approvals: changedApprovals, state: draft },
    });
  }
}

/** What the agent loop runs on: a node's runtime, or a dry run's. */
export type LoopRuntime = Runtime<SessionStore>;
