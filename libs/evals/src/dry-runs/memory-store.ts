import { setImmediate } from 'node:timers/promises';
import type { SessionStore } from '@app/engine';
import type { EventType, SessionEvent } from '@app/protocol';
import { type ApprovalRow, type CallRow, type HistoryRow, type SessionRow, type SessionState, Draft } from '@app/store';
import { onlyLive } from '@app/store';

const none = async (): Promise<never[]> => [];

/** One session, in memory. It has no holds, files or memories, and what it is asked to queue or deliver is dropped. */
export class MemoryStore implements SessionStore {
  state: SessionState;
  readonly log: SessionEvent[] = [];
  readonly ledger = new Map<string, CallRow>();
  private readonly history: HistoryRow[] = [];
  readonly approvalRows = new Map<string, ApprovalRow>();

  constructor(session: SessionRow) {
    this.state = { session, runs: [], calls: [], approvals: [], messages: [] };
  }

  readonly journal: SessionStore['journal'] = {
    create: () => Promise.reject(new Error('A dry run has one session.')),
    load: async () => this.state,
    history: async (_sessionId, position) => this.history.slice(position),
    commit: async (_base, change) => {
      // As a database would, so that a model which answers at once cannot starve the server.
      await setImmediate();
      const draft = new Draft(this.state);
      const result = change(draft);
      this.log.push(...draft.events);
      this.history.push(...draft.history);
      for (const call of draft.calls) this.ledger.set(call.id, call);
      for (const approval of draft.approvals) this.approvalRows.set(approval.id, approval);
      this.state = onlyLive(draft);
      return { result, draft, changedApprovals: [], state: this.state };
    },
  };

  readonly sessions: SessionStore['sessions'] = {
    find: async () => null,
    dailyUsage: async () => ({ tokens: 0, cost: 0 }),
  };

  readonly calls: SessionStore['calls'] = {
    list: async () => ({ items: [...this.ledger.values()], nextCursor: null }),
    pick: async (ids) => ids.flatMap((id) => this.ledger.get(id) ?? []),
    sameAs: none,
  };

  readonly approvals: SessionStore['approvals'] = { decidedOn: none };

  readonly events: SessionStore['events'] = {
    latest: async <Type extends EventType>(_sessionId: string, types: Type[], count: number) =>
      this.log
        .filter((event) => types.some((type) => type === event.type))
        .slice(-count)
        .toReversed() as SessionEvent<Type>[],
  };

  readonly files: SessionStore['files'] = { read: async () => null };
  readonly holds: SessionStore['holds'] = { list: none };

  readonly memories: SessionStore['memories'] = {
    add: async ({ id }) => id,
    remove: async () => true,
    setEmbedding: async () => undefined,
    pick: none,
    matchingWords: none,
    leastEmbedded: none,
    nearest: none,
  };
}
