import type { SelectQueryBuilder } from 'typeorm';
import { LESSONS_SESSION, type Page, type PageQuery, type Person, type SessionQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { Table } from '../database/table.js';
import { SCHEMA } from '../entities/columns.js';
import { SessionRow } from '../entities/session.entity.js';
import { firstIdAt, isId } from '../ids.js';
import { readPage, whereEqual } from './paging.js';
import { ownedBy, type Visibility } from './visibility.js';

function narrow(query: SelectQueryBuilder<SessionRow>, { from, to, failure, metadata = [], text }: SessionQuery): void {
  const having = (table: string, condition: string): string =>
    `EXISTS (SELECT FROM ${SCHEMA}.${table} t WHERE t."sessionId" = s.id AND ${condition})`;
  if (from) query.andWhere('s.id >= :from', { from: firstIdAt('ses', Date.parse(from)) });
  if (to) query.andWhere('s.id < :to', { to: firstIdAt('ses', Date.parse(to)) });
  if (failure) query.andWhere(having('runs', 't.failure = :failure AND t."parentId" IS NULL'), { failure });
  if (text) {
    const isMessage = `t.type IN ('message.user', 'message.assistant', 'message.operator')`;
    query.andWhere(having('events', `${isMessage} AND strpos(lower(t.data->>'text'), lower(:text)) > 0`), { text });
  }
  for (const [index, pair] of metadata.entries()) {
    const [key, ...value] = pair.split(':');
    query.andWhere(`s.metadata ->> CAST(:key${index} AS text) = :value${index}`, {
      [`key${index}`]: key,
      [`value${index}`]: value.join(':'),
    });
  }
}

export class SessionRepository {
  private readonly table: Table<SessionRow>;
  private readonly byId: Lookup<{ id: string }, SessionRow>;

  constructor(private readonly database: Database) {
    this.table = new Table(database.orm, SessionRow);
    this.byId = new Lookup(database, { id: 'text' }, `SELECT * FROM ${this.table.name} WHERE id = asked.id`);
  }

  async find(id: string): Promise<SessionRow | null> {
    const [row] = isId(id) ? await this.byId.rows({ id }) : [];
    return row ? this.table.revive(row) : null;
  }

  withClientKey(clientKey: string): Promise<SessionRow | null> {
    return this.database.orm.manager.findOneBy(SessionRow, { clientKey });
  }

  /** Newest first. */
  list({ viewer, scope }: Visibility, filter: SessionQuery): Promise<Page<SessionRow>> {
    const { status, agent, userId, needsPerson } = filter;
    const query = whereEqual(this.database.orm.createQueryBuilder(SessionRow, 's'), { status, agent, userId });
    query.andWhere('s.id > :lessons', { lessons: LESSONS_SESSION });
    if (scope === 'own') query.andWhere(ownedBy(query, viewer));
    if (scope === 'reviewed') query.andWhere(`(s.hasCards OR ${ownedBy(query, viewer)})`);
    if (needsPerson !== undefined) query.andWhere(`s.attention IS ${needsPerson ? 'NOT NULL' : 'NULL'}`);
    narrow(query, filter);
    return readPage(query, filter, 'DESC');
  }

  /** Those under which this id has sessions or memories. */
  async issuersOf(userId: string): Promise<string[]> {
    const from = (table: string): string => `SELECT issuer FROM ${SCHEMA}.${table} WHERE "userId" = $1`;
    const rows = await this.database.rows<{ issuer: string }>(
      `${from('sessions')} UNION ${from('memories')} ORDER BY 1`,
      [userId],
    );
    return rows.map(({ issuer }) => issuer);
  }

  withWorkflows(page: PageQuery): Promise<Page<SessionRow>> {
    const query = this.database.orm.createQueryBuilder(SessionRow, 's').where('json_array_length(s.workflows) > 0');
    return readPage(query, page, 'ASC');
  }

  progressOf(ids: string[]): Promise<Pick<SessionRow, 'id' | 'seq' | 'status'>[]> {
    return this.database.rows(`SELECT id, seq, status FROM ${SCHEMA}.sessions WHERE id = ANY ($1)`, [ids]);
  }

  /** What one user has spent, over all their sessions, on a UTC day. */
  async dailyUsage(user: Person, day: string): Promise<{ tokens: number; cost: number }> {
    const [usage] = await this.database.rows<{ tokens: number; cost: number }>(
      `SELECT tokens, cost FROM ${SCHEMA}.daily_usage WHERE "userId" = $1 AND issuer = $2 AND day = $3`,
      [user.id, user.issuer, day],
    );
    return usage ?? { tokens: 0, cost: 0 };
  }
}
