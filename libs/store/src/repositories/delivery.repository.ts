import { randomUUID } from 'node:crypto';
import type { DeliveryQuery, Page } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { DeliveryRow } from '../entities/delivery.entity.js';
import { isId } from '../ids.js';
import type { Queue } from '../queue/queue.js';
import { readPage, whereEqual } from './paging.js';

export type DeliveryProgress = Pick<DeliveryRow, 'status' | 'attempts' | 'lastError' | 'nextAttemptAt'>;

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
    const { status, sessionId } = filter;
    const query = whereEqual(this.database.orm.createQueryBuilder(DeliveryRow, 'd'), { status, sessionId });
    return readPage(query, filter, 'DESC');
  }

  /** Stores the progress and queues the next attempt, if there is one. False when another did so since `seen`. */
  advance(seen: DeliveryRow, { status, attempts, lastError, nextAttemptAt }: DeliveryProgress): Promise<boolean> {
    const jobId = nextAttemptAt ? randomUUID() : null;
    return this.database.transaction(async (sql) => {
      const updated = await sql.rows(
        `UPDATE ${SCHEMA}.deliveries SET status = $3, attempts = $4, "lastError" = $5, "nextAttemptAt" = $6, "jobId" = $7
         WHERE id = $1 AND "jobId" IS NOT DISTINCT FROM $2 RETURNING id`,
        [seen.id, seen.jobId, status, attempts, lastError, nextAttemptAt, jobId],
      );
      if (updated.length === 0) return false;
      if (jobId && nextAttemptAt) {
        const data = { deliveryId: seen.id };
        await this.queue.add([{ queue: 'webhook', id: jobId, data, startAfter: nextAttemptAt }], sql);
      }
      return true;
    });
  }
}
