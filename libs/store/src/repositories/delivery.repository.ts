import { randomUUID } from 'node:crypto';
import { type DeliveryQuery, type Failing, type JsonObject, type Page, stringifyClean } from '@app/protocol';
import type { Database, Sql } from '../database/database.js';
import { JOBS_SCHEMA } from '../database/migrate.js';
import { SCHEMA } from '../entities/columns.js';
import { DeliveryRow } from '../entities/delivery.entity.js';
import { isId } from '../ids.js';
import type { Queue } from '../queue/queue.js';
import { readPage, whereEqual } from './paging.js';

const DELIVERIES = `${SCHEMA}.deliveries`;
const STILL_SEEN = 'id = $1 AND "jobId" IS NOT DISTINCT FROM $2';

export type DeliveryProgress = Partial<
  Pick<DeliveryRow, 'status' | 'attempts' | 'resends' | 'lastError' | 'nextAttemptAt' | 'triedAt' | 'deliveredAt'>
>;

export const queueOf = ({ channel }: Pick<DeliveryRow, 'channel'>): 'webhook' | 'notify' =>
  channel ? 'notify' : 'webhook';

export class DeliveryRepository {
  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
  ) {}

  async find(id: string): Promise<DeliveryRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(DeliveryRow, { id }) : null;
  }

  /** Newest first. */
  list(filter: DeliveryQuery): Promise<Page<DeliveryRow>> {
    const { status, sessionId, channel } = filter;
    const query = whereEqual(this.database.orm.createQueryBuilder(DeliveryRow, 'd'), { status, sessionId });
    if (channel) query.andWhere(`coalesce(d.channel, 'webhook') = :channel`, { channel });
    return readPage(query, filter, 'DESC');
  }

  /** Those of its session with its topic and its destination, itself included. Oldest first. */
  onSameTopic({ sessionId, url, topic }: DeliveryRow): Promise<DeliveryRow[]> {
    return this.database.orm.manager.find(DeliveryRow, {
      where: { sessionId, url, topic: topic ?? '' },
      order: { id: 'ASC' },
    });
  }

  async failing(): Promise<Failing[]> {
    const rows = await this.database.rows<Failing>(
      `SELECT coalesce(channel, 'webhook') AS channel, CASE WHEN channel IS DISTINCT FROM 'email' THEN url END AS url,
         count(*) FILTER (WHERE status = 'pending')::int AS waiting, count(*) FILTER (WHERE status = 'failed')::int AS "givenUp",
         bool_or(status = 'pending' AND attempts NOT IN (1, 2)) AS "isLasting", min("createdAt") AS since, (array_agg("lastError" ORDER BY "triedAt" DESC NULLS LAST))[1] AS "lastError"
       FROM ${DELIVERIES}
       WHERE "lastError" IS NOT NULL AND (status = 'pending' OR status = 'failed' AND "triedAt" > now() - interval '1 day')
       GROUP BY 1, 2 ORDER BY 1, 2`,
    );
    return rows.map((row) => ({ ...row, since: new Date(row.since).toISOString() }));
  }

  /** Stores the progress and queues the next attempt, if there is one. False when another did so since `seen`. */
  advance(seen: DeliveryRow, progress: DeliveryProgress, isResend = false): Promise<boolean> {
    const { status, attempts, resends, lastError, nextAttemptAt, triedAt, deliveredAt } = { ...seen, ...progress };
    const jobId = nextAttemptAt ? randomUUID() : null;
    return this.database.transaction(async (sql) => {
      const updated = await sql.rows(
        `UPDATE ${DELIVERIES} SET status = $3, attempts = $4, resends = $5, "lastError" = $6, "nextAttemptAt" = $7, "triedAt" = $8, "jobId" = $9,
           "deliveredAt" = $10
         WHERE ${STILL_SEEN} RETURNING id`,
        [seen.id, seen.jobId, status, attempts, resends, lastError, nextAttemptAt, triedAt, jobId, deliveredAt],
      );
      if (updated.length === 0) return false;
      if (jobId && nextAttemptAt) {
        const data = { deliveryId: seen.id, ...(isResend && { isResend }) };
        await this.queue.add([{ queue: queueOf(seen), id: jobId, data, startAfter: nextAttemptAt }], sql);
      }
      return true;
    });
  }

  /** Whether a node has its job in hand. */
  async isUnderWay(delivery: DeliveryRow): Promise<boolean> {
    const active = `SELECT FROM ${JOBS_SCHEMA}.job WHERE name = $1 AND id = $2 AND state = 'active'`;
    return (await this.database.rows(active, [queueOf(delivery), delivery.jobId])).length > 0;
  }

  /** Says what is wrong with an attempt that is still under way. */
  async complain({ id, jobId }: DeliveryRow, problem: string): Promise<void> {
    await this.database.rows(`UPDATE ${DELIVERIES} SET "lastError" = $3, "triedAt" = now() WHERE ${STILL_SEEN}`, [
      id,
      jobId,
      problem,
    ]);
  }

  async keepReceipt({ id }: DeliveryRow, receipt: JsonObject): Promise<void> {
    await this.database.rows(`UPDATE ${DELIVERIES} SET receipt = $2 WHERE id = $1`, [id, stringifyClean(receipt)]);
  }

  async remove({ id, jobId }: DeliveryRow): Promise<void> {
    await this.database.rows(`DELETE FROM ${DELIVERIES} WHERE ${STILL_SEEN}`, [id, jobId]);
  }

  /** Adds a line to the body of the delivery to each of these that still has this topic. Returns those that had one. */
  async append(urls: string[], topic: string, line: string, sql: Sql): Promise<string[]> {
    const rows = await sql.rows<{ url: string }>(
      `UPDATE ${DELIVERIES} SET body = body || E'\\n' || $3 WHERE status = 'pending' AND topic = $2 AND url = ANY ($1) RETURNING url`,
      [urls, topic, line],
    );
    return rows.map(({ url }) => url);
  }

  /** Changes its topic, so that nothing more is appended, and returns its whole body. */
  async seal({ id, body }: DeliveryRow, topic: string): Promise<string> {
    const [row] = await this.database.rows<{ body: string }>(
      `UPDATE ${DELIVERIES} SET topic = $2 WHERE id = $1 RETURNING body`,
      [id, topic],
    );
    return row?.body ?? body;
  }
}
