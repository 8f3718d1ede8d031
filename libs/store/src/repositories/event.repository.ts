import type { AuditQuery, EventType, SessionEvent } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { SCHEMA } from '../entities/columns.js';
import type { EventRow } from '../entities/event.entity.js';

const SCAN_BATCH = 1000;
const SELECT = `SELECT seq, "sessionId", "runId", type, at, data FROM ${SCHEMA}.events`;

interface Asked {
  sessionId: string;
  seq?: number;
  count: number;
  types?: readonly EventType[];
}

function eventsOf<Type extends EventType>(rows: EventRow[]): SessionEvent<Type>[] {
  return rows.map(
    ({ seq, sessionId, runId, type, at, data }) =>
      ({ seq, sessionId, ...(runId && { runId }), type, at: new Date(at).toISOString(), data }) as SessionEvent<Type>,
  );
}

export class EventRepository {
  private readonly forwards: Lookup<Asked, EventRow>;
  private readonly backwards: Lookup<Asked, EventRow>;

  constructor(private readonly database: Database) {
    const lookup = (rest: string): Lookup<Asked, EventRow> =>
      new Lookup(
        database,
        { sessionId: 'text', seq: 'bigint', count: 'integer', types: 'text[]' },
        `${SELECT} WHERE "sessionId" = asked."sessionId" AND (asked.types IS NULL OR type = ANY (asked.types)) ${rest} LIMIT asked.count`,
      );
    this.forwards = lookup('AND seq > asked.seq ORDER BY seq');
    this.backwards = lookup('ORDER BY seq DESC');
  }

  /** Oldest first. Without `types`, all of them. */
  async after(sessionId: string, seq: number, count: number, types?: readonly EventType[]): Promise<SessionEvent[]> {
    return eventsOf(await this.forwards.rows({ sessionId, seq, count, types }));
  }

  /** Newest first. */
  async latest<Type extends EventType>(sessionId: string, types: Type[], count: number): Promise<SessionEvent<Type>[]> {
    return eventsOf(await this.backwards.rows({ sessionId, count, types }));
  }

  /** Every matching event across sessions, by time, read a batch at a time. */
  async *scan(types: readonly EventType[], filter: Omit<AuditQuery, 'format'>): AsyncGenerator<SessionEvent> {
    const utc = (time: string | undefined): string | undefined => time && new Date(time).toISOString();
    let cursor: unknown[] = [utc(filter.from) ?? '-infinity', '', 0];
    for (;;) {
      const rows = await this.database.rows<EventRow>(
        `${SELECT} WHERE (at, "sessionId", seq) > ($1, $2, $3) AND at < $4 AND type = ANY ($5)
         AND ($6::text IS NULL OR "sessionId" = $6) AND ($7::text IS NULL OR data->>'callId' = $7)
         ORDER BY at, "sessionId", seq LIMIT ${SCAN_BATCH}`,
        [...cursor, utc(filter.to) ?? 'infinity', types, filter.sessionId, filter.callId],
      );
      const events = eventsOf(rows);
      yield* events;
      const last = events.at(-1);
      if (!last || events.length < SCAN_BATCH) return;
      cursor = [last.at, last.sessionId, last.seq];
    }
  }
}
