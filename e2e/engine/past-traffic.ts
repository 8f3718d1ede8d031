import { firstIdAt, newId, type Store } from '@app/store';
import { seeded } from '../../bench/measure.js';

type Prefix = Parameters<typeof newId>[0];

const MINUTE_MS = 60_000;
const TABLES = ['sessions', 'runs', 'calls', 'approvals', 'events'] as const;

/** Random sessions of the past, written in plain SQL, as a release that knows nothing of totals would. */
export class PastTraffic {
  readonly start = Date.UTC(2024, 9, 26, 12);
  readonly length = 30 * 60 * MINUTE_MS;
  private readonly random: () => number;

  /** What is not random is copied from the session `original`, which has a row in each table. */
  constructor(
    private readonly store: Store,
    private readonly original: string,
    seed: number,
  ) {
    this.random = seeded(seed);
  }

  below(limit: number): number {
    return Math.floor(this.random() * limit);
  }

  pick<Choice>(...choices: Choice[]): Choice {
    return choices[this.below(choices.length)] as Choice;
  }

  /** Often at the very edge of five minutes, and often in the same busy hour. */
  instant(): number {
    const edge = this.start + this.below(this.pick(12, this.length / (5 * MINUTE_MS))) * 5 * MINUTE_MS;
    return edge + this.pick(-1, 0, 1, this.below(5 * MINUTE_MS), this.below(5 * MINUTE_MS));
  }

  async write(sessions: number): Promise<void> {
    const made = Array.from({ length: sessions }, (_, index) => this.session(index));
    for (const table of TABLES) {
      await this.store.database.rows(
        `INSERT INTO countersign.${table} SELECT copy.* FROM json_array_elements($1) changes,
           (SELECT t FROM countersign.${table} t WHERE "${table === 'sessions' ? 'id' : 'sessionId'}" = $2 LIMIT 1) original,
           json_populate_record(original.t, changes) copy`,
        [JSON.stringify(made.flatMap((rows) => rows[table])), this.original],
      );
    }
  }

  /** Makes legal moves with about half of the rows that have one left. */
  async moveOn(): Promise<void> {
    const some = `hashtext(extract(epoch FROM "createdAt")::text || ${this.below(1000)}) % 2 = 0`;
    await this.store.database.rows(
      `UPDATE countersign.approvals SET status = 'stale' WHERE status = 'approved' AND ${some}
         AND "callId" IN (SELECT id FROM countersign.calls WHERE status <> 'settled');
       UPDATE countersign.approvals SET status = 'approved', edited = true, "resolvedAt" = "createdAt" + interval '3 days'
         WHERE status = 'pending' AND ${some};
       UPDATE countersign.calls SET status = 'settled', outcome = 'marked_done' WHERE status <> 'settled' AND ${some};
       UPDATE countersign.runs SET status = 'failed', failure = 'internal' WHERE status = 'waiting' AND ${some}`,
    );
  }

  private session(index: number): Record<(typeof TABLES)[number], object[]> {
    const sessionId = newId('ses');
    const begun = (prefix: Prefix) => {
      const ms = this.instant();
      const createdAt = new Date(ms + this.pick(0, 0, -2, 2));
      return { id: firstIdAt(prefix, ms) + newId(prefix).slice(-20), sessionId, createdAt };
    };
    const [run, call, approval] = [begun('run'), begun('call'), begun('apr')];
    const outcome = this.pick(null, 'ok', 'ok', 'error', 'rejected');
    const ending = this.pick('waiting', 'completed', 'completed', 'failed', 'cancelled');
    const status = this.pick('pending', 'approved', 'approved', 'rejected', 'answered', 'expired');
    return {
      sessions: [{ id: sessionId, userId: `past-${index % 10}`, updatedAt: new Date(this.instant()) }],
      runs: [
        {
          ...run,
          status: ending,
          failure: ending === 'failed' ? 'internal' : null,
          parentId: this.pick(null, null, run.id),
        },
      ],
      calls: [
        {
          ...call,
          ...this.pick(
            { kind: 'tool' },
            { kind: 'tool' },
            { kind: 'handoff', target: 'Sales' },
            { kind: 'withdrawal' },
          ),
          agent: this.pick('Desk', 'billing'),
          tool: this.pick('refund', 'Lookup', 'email'),
          status: outcome ? 'settled' : 'pending',
          outcome,
        },
      ],
      approvals: [
        {
          ...approval,
          callId: this.pick(call.id, call.id, null),
          kind: this.pick('tool', 'tool', 'handoff', 'sample'),
          rule: this.pick(null, 'large', 'Refunds'),
          status,
          edited: this.pick(true, false),
          advice: this.pick(null, { verdict: this.pick('approve', 'reject', 'unsure') }),
          resolvedAt:
            status === 'pending' ? null : new Date(approval.createdAt.getTime() + this.pick(1000, this.below(1e7))),
        },
      ],
      events: [1, 2, 3].map((seq) => ({
        sessionId,
        seq,
        at: new Date(this.instant()),
        type: this.pick('model.finished', 'approval.advised', 'run.completed'),
        // Eighths add up to the same in any order.
        data: {
          model: this.pick('small', 'large'),
          inputTokens: this.below(900),
          outputTokens: 7,
          cost: this.below(4) / 8,
        },
      })),
    };
  }
}
