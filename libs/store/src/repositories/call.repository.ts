import { Any } from 'typeorm';
import type { CallQuery, EarlierCall, Page } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { CallRow } from '../entities/call.entity.js';
import { SCHEMA } from '../entities/columns.js';
import { isId } from '../ids.js';
import { readPage, whereEqual } from './paging.js';

const MAX_EARLIER = 10;

export class CallRepository {
  private readonly earlier: Lookup<{ id: string; sessionId: string; fingerprint: string }, EarlierCall>;

  constructor(private readonly database: Database) {
    this.earlier = new Lookup(
      database,
      { id: 'text', sessionId: 'text', fingerprint: 'text' },
      `SELECT id AS "callId", outcome, "createdAt" AS at FROM ${SCHEMA}.calls
       WHERE "sessionId" = asked."sessionId" AND id < asked.id AND jsonb_exists(fingerprints::jsonb, asked.fingerprint)
         AND outcome IS DISTINCT FROM 'duplicate' AND (effect IS NOT NULL OR attempts = 0 OR fingerprints->>0 = asked.fingerprint)
       ORDER BY id DESC LIMIT ${MAX_EARLIER}`,
    );
  }

  async find(id: string): Promise<CallRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(CallRow, { id }) : null;
  }

  async pick(ids: string[]): Promise<CallRow[]> {
    return ids.length > 0 ? this.database.orm.manager.findBy(CallRow, { id: Any(ids) }) : [];
  }

  /** Oldest first. */
  list(filter: CallQuery): Promise<Page<CallRow>> {
    const query = whereEqual(this.database.orm.createQueryBuilder(CallRow, 'c'), { sessionId: filter.sessionId });
    if (filter.open) query.andWhere(`c.told <> 'outcome' AND c.status <> 'settled'`);
    return readPage(query, filter, 'ASC');
  }

  /** The latest other calls of the session with this fingerprint, oldest first. */
  async sameAs({ id, sessionId }: Pick<CallRow, 'id' | 'sessionId'>, fingerprint: string): Promise<EarlierCall[]> {
    const calls = await this.earlier.rows({ id, sessionId, fingerprint });
    return calls.toReversed().map((call) => ({ ...call, at: new Date(call.at).toISOString() }));
  }
}
