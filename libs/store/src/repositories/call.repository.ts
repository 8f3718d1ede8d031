import { Any, type SelectQueryBuilder } from 'typeorm';
import type { ActionQuery, CallQuery, EarlierCall, Page, PageQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { CallRow } from '../entities/call.entity.js';
import { SCHEMA } from '../entities/columns.js';
import { firstIdAt, isId } from '../ids.js';
import { restored, type StoredCall } from '../journal/stored-call.js';
import { pageById, readerOf, whereEqual } from './paging.js';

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
    const [call = null] = isId(id) ? await this.pick([id]) : [];
    return call;
  }

  async pick(ids: string[]): Promise<CallRow[]> {
    return this.whole(await this.stored(ids));
  }

  /** Oldest first. */
  list(filter: CallQuery): Promise<Page<CallRow>> {
    const query = whereEqual(this.database.orm.createQueryBuilder(CallRow, 'c'), { sessionId: filter.sessionId });
    if (filter.open) query.andWhere(`c.told <> 'outcome' AND c.status <> 'settled'`);
    return this.pageOf(query, filter);
  }

  /** The calls that the policy judged, oldest first, but for reads and handoffs that it simply let through. */
  actions({ sessionId, from, to }: Omit<ActionQuery, 'format'>, page: PageQuery): Promise<Page<CallRow>> {
    const query = whereEqual(this.database.orm.createQueryBuilder(CallRow, 'c'), { sessionId })
      .andWhere(`c.verdict IS NOT NULL AND c.outcome IS DISTINCT FROM 'duplicate'`)
      .andWhere(
        `(c.approvalId IS NOT NULL OR c.outcome = 'denied' OR c.kind = 'tool' AND c.effect IS DISTINCT FROM 'read')`,
      );
    if (from) query.andWhere('c.id >= :from', { from: firstIdAt('call', Date.parse(from)) });
    if (to) query.andWhere('c.id < :to', { to: firstIdAt('call', Date.parse(to)) });
    return this.pageOf(query, page);
  }

  /** The latest other calls of the session with this fingerprint, oldest first. */
  async sameAs({ id, sessionId }: Pick<CallRow, 'id' | 'sessionId'>, fingerprint: string): Promise<EarlierCall[]> {
    const calls = await this.earlier.rows({ id, sessionId, fingerprint });
    return calls.toReversed().map((call) => ({ ...call, at: new Date(call.at).toISOString() }));
  }

  private async stored(ids: string[]): Promise<StoredCall[]> {
    return ids.length > 0 ? this.database.orm.manager.findBy(CallRow, { id: Any(ids) }) : [];
  }

  /** Leaves out a call whose session was erased between the two reads. */
  private async whole(calls: StoredCall[]): Promise<CallRow[]> {
    const known = new Map(calls.map((call) => [call.id, call]));
    const missing = new Set(calls.flatMap(({ gated }) => gated?.callerIn ?? []).filter((id) => !known.has(id)));
    for (const holder of await this.stored([...missing])) known.set(holder.id, holder);
    return calls.flatMap((call) => {
      const holder = known.get(call.gated?.callerIn ?? call.id);
      return holder ? restored(call, holder) : [];
    });
  }

  private pageOf(query: SelectQueryBuilder<CallRow>, page: PageQuery): Promise<Page<CallRow>> {
    const read = readerOf(query, 'ASC');
    return pageById(page, async (count, cursor) => this.whole(await read(count, cursor)));
  }
}
