import type { AuditQuery, ChangeQuery, EventType, Page, SessionEvent } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { SCHEMA } from '../entities/columns.js';
import type { EventRow } from '../entities/event.entity.js';
import type { RunRow } from '../entities/run.entity.js';
import { type Filled, fillPage } from './paging.js';

const SCAN_BATCH = 1000;
const SELECT = `SELECT seq, "sessionId", "runId", type, at, data FROM ${SCHEMA}.events`;

interface Asked {
  sessionId: string;
  seq?: number;
  count: number;
  types?: readonly EventType[];
}

const utc = (time: string | undefined): string | undefined => time && new Date(time).toISOString();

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

  /** As `after`, and no more than fit in a page. */
  page(sessionId: string, seq: number, limit: number, types?: readonly EventType[]): Promise<Filled<SessionEvent>> {
    return fillPage(limit, (count, last) => this.after(sessionId, last?.seq ?? seq, count, types));
  }

  /** Newest first. */
  async latest<Type extends EventType>(sessionId: string, types: Type[], count: number): Promise<SessionEvent<Type>[]> {
    return eventsOf(await this.backwards.rows({ sessionId, count, types }));
  }

  /** Its own events, the message that it answers, and all about its calls and child runs, whenever that happened. */
  async ofRun({ id, sessionId, messageId }: RunRow): Promise<SessionEvent[]> {
    const rows = await this.database.rows<EventRow>(
      `WITH RECURSIVE family AS (
         SELECT $2::text COLLATE "C" AS id
         UNION ALL SELECT child.id FROM ${SCHEMA}.runs child JOIN family ON child."sessionId" = $1 AND child."parentId" = family.id)
       ${SELECT} WHERE "sessionId" = $1 AND CASE
         WHEN type = 'message.user' THEN data->>'messageId' = $3
         WHEN data->>'childRunId' IS NOT NULL THEN data->>'childRunId' IN (SELECT id FROM family)
         WHEN data->>'callId' IS NOT NULL THEN data->>'callId' IN (
           SELECT id FROM ${SCHEMA}.calls WHERE "sessionId" = $1 AND "runId" IN (SELECT id FROM family))
         ELSE "runId" = $2 END
       ORDER BY seq`,
      [sessionId, id, messageId],
    );
    return eventsOf(rows);
  }

  /** The ids of the approvals that have had an event since this time. */
  async approvalsTouchedSince(time: Date): Promise<string[]> {
    const touched = `SELECT DISTINCT data->>'approvalId' AS id FROM ${SCHEMA}.events WHERE at >= $1 AND type LIKE 'approval.%'`;
    return (await this.database.rows<{ id: string }>(touched, [time])).map(({ id }) => id);
  }

  async hasAnswer(sessionId: string, messageId: string): Promise<boolean> {
    const answer = `type IN ('message.assistant', 'message.operator') AND data->>'messageId' = $2`;
    return (
      (await this.database.rows(`${SELECT} WHERE "sessionId" = $1 AND ${answer} LIMIT 1`, [sessionId, messageId]))
        .length > 0
    );
  }

  /** The events of these sessions, newest first. */
  async newestOf(sessionIds: string[], types: readonly EventType[], query: ChangeQuery): Promise<Page<SessionEvent>> {
    const { cursor, limit, from, to } = query;
    const [ms, sessionId = '', seq = 0] = cursor?.split('-') ?? [];
    const rows = await this.database.rows<EventRow>(
      `${SELECT} WHERE "sessionId" = ANY ($1) AND type = ANY ($2) AND at >= $3 AND at < $4
         AND (at, "sessionId", seq) < ($5, $6, $7) ORDER BY at DESC, "sessionId" DESC, seq DESC LIMIT $8`,
      [
        sessionIds,
        types,
        utc(from) ?? '-infinity',
        utc(to) ?? 'infinity',
        ms ? new Date(Number(ms)) : 'infinity',
        sessionId,
        seq,
        limit + 1,
      ],
    );
    const items = eventsOf(rows.slice(0, limit));
    const last = rows.length > limit && items.at(-1);
    return { items, nextCursor: last ? `${Date.parse(last.at)}-${last.sessionId}-${last.seq}` : null };
  }

  /** Every matching event across sessions, by time, read a batch at a time. The first is read before this resolves. */
  async scan(types: readonly EventType[], filter: Omit<AuditQuery, 'format'>): Promise<AsyncIterable<SessionEvent>> {
    const batchAfter = async (...cursor: [at: string, sessionId: string, seq: number]): Promise<SessionEvent[]> =>
      eventsOf(
        await this.database.rows<EventRow>(
          `${SELECT} WHERE (at, "sessionId", seq) > ($1, $2, $3) AND at < $4 AND type = ANY ($5)
           AND ($6::text IS NULL OR "sessionId" = $6) AND ($7::text IS NULL OR data->>'callId' = $7)
           ORDER BY at, "sessionId", seq LIMIT ${SCAN_BATCH}`,
          [...cursor, utc(filter.to) ?? 'infinity', types, filter.sessionId, filter.callId],
        ),
      );
    async function* from(first: SessionEvent[]): AsyncGenerator<SessionEvent> {
      for (let events = first; ;) {
        yield* events;
        const last = events.at(-1);
        if (!last || events.length < SCAN_BATCH) return;
        events = await batchAfter(last.at, last.sessionId, last.seq);
      }
    }
    return from(await batchAfter(utc(filter.from) ?? '-infinity', '', 0));
  }
}
