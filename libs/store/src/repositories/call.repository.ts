import type { CallQuery, EarlierCall, Page } from '@app/protocol';
import type { Database } from '../database/database.js';
import { CallRow } from '../entities/call.entity.js';
import { SCHEMA } from '../entities/columns.js';
import { isId } from '../ids.js';
import { readPage, whereEqual } from './paging.js';

const MAX_EARLIER = 10;

export class CallRepository {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<CallRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(CallRow, { id }) : null;
  }

  /** Oldest first. */
  list(filter: CallQuery): Promise<Page<CallRow>> {
    const query = whereEqual(this.database.orm.createQueryBuilder(CallRow, 'c'), { sessionId: filter.sessionId });
    if (filter.open) query.andWhere(`c.told <> 'outcome' AND c.status <> 'settled'`);
    return readPage(query, filter, 'ASC');
  }

  /** The latest other calls of the session with this fingerprint, oldest first. */
  async sameAs(call: Pick<CallRow, 'id' | 'sessionId'>, fingerprint: string): Promise<EarlierCall[]> {
    const rows = await this.database.rows<Pick<CallRow, 'id' | 'outcome'> & { createdAt: Date }>(
      `SELECT id, outcome, "createdAt" FROM ${SCHEMA}.calls
       WHERE "sessionId" = $1 AND id < $2 AND jsonb_exists(fingerprints::jsonb, $3)
         AND outcome IS DISTINCT FROM 'duplicate'
       ORDER BY id DESC LIMIT ${MAX_EARLIER}`,
      [call.sessionId, call.id, fingerprint],
    );
    return rows
      .toReversed()
      .map(({ id, outcome, createdAt }) => ({ callId: id, outcome, at: createdAt.toISOString() }));
  }
}
