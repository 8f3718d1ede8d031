import type { AuditQuery, EventType, SessionEvent } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import type { EventRow } from '../entities/event.entity.js';

const SCAN_BATCH = 1000;

export class EventRepository {
  constructor(private readonly database: Database) {}

  /** Oldest first. Without `types`, all of them. */
  after(sessionId: string, seq: number, limit: number, types?: readonly EventType[]): Promise<SessionEvent[]> {
    return this.select(
      `"sessionId" = $1 AND seq > $2::bigint AND ($4::text[] IS NULL OR type = ANY ($4)) ORDER BY seq LIMIT $3`,
      [sessionId, seq, limit, types],
    );
  }

  /** Newest first. */
  latest<Type extends EventType>(sessionId: string, types: Type[], limit: number): Promise<SessionEvent<Type>[]> {
    return this.select(`"sessionId" = $1 AND type = ANY ($2) ORDER BY seq DESC LIMIT $3`, [sessionId, types, limit]);
  }

  /** Every matching event across sessions, by time, read a batch at a time. */
  async *scan(types: readonly EventType[], filter: Omit<AuditQuery, 'format'>): AsyncGenerator<SessionEvent> {
    const utc = (time: string | undefined): string | undefined => time && new Date(time).toISOString();
    let cursor: unknown[] = [utc(filter.from) ?? '-infinity', '', 0];
    for (;;) {
      const events = await this.select(
        `(at, "sessionId", seq) > ($1, $2, $3) AND at < $4 AND type = ANY ($5)
         AND ($6::text IS NULL OR "sessionId" = $6) AND ($7::text IS NULL OR data->>'callId' = $7)
         ORDER BY at, "sessionId", seq LIMIT ${SCAN_BATCH}`,
        [...cursor, utc(filter.to) ?? 'infinity', types, filter.sessionId, filter.callId],
      );
      yield* events;
      const last = events.at(-1);
      if (!last || events.length < SCAN_BATCH) return;
      cursor = [last.at, last.sessionId, last.seq];
    }
  }

  private async select<Type extends EventType>(where: string, values: unknown[]): Promise<SessionEvent<Type>[]> {
    const rows = await this.database.rows<Omit<EventRow, 'at'> & { at: Date }>(
      `SELECT seq, "sessionId", "runId", type, at, data FROM ${SCHEMA}.events WHERE ${where}`,
      values,
    );
    return rows.map(
      ({ seq, sessionId, runId, type, at, data }) =>
        ({ seq, sessionId, ...(runId && { runId }), type, at: at.toISOString(), data }) as SessionEvent<Type>,
    );
  }
}
