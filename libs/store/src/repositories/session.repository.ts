import type { SelectQueryBuilder } from 'typeorm';
import type { LastMessage, Page, PageQuery, Person, SessionQuery } from '@app/protocol';
import { LAST_MESSAGE_LENGTH, LESSONS_SESSION } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { Table } from '../database/table.js';
import { SCHEMA } from '../entities/columns.js';
import type { MessageRow } from '../entities/message.entity.js';
import { SessionRow } from '../entities/session.entity.js';
import { firstIdAt, isId } from '../ids.js';
import { candidatesFor } from '../search/candidates.js';
import { IS_MESSAGE } from '../search/indexes.js';
import { holds, termsOf } from '../search/terms.js';
import { readPage, whereEqual } from './paging.js';
import { heldBy, inInboxOf, pageByWait } from './session-waits.js';
import { ownedBy, type Visibility } from './visibility.js';

export interface LatestMessage extends Omit<LastMessage, 'unanswered'> {
  messageId: string;
  /** Null for an answer, which has no row. */
  status: MessageRow['status'] | null;
}

const LATEST_MESSAGE = `SELECT split_part(type, '.', 2) AS role, "messageId", at,
    left(data->>'text', ${LAST_MESSAGE_LENGTH}) AS text, coalesce(json_array_length(data->'files'), 0) AS "fileCount",
    (SELECT status FROM ${SCHEMA}.messages WHERE id = latest."messageId") AS status
  FROM (SELECT *, data->>'messageId' AS "messageId" FROM ${SCHEMA}.events t
    WHERE t."sessionId" = asked.id AND t.seq <= asked.seq AND ${IS_MESSAGE}
    ORDER BY t.seq DESC LIMIT 1) latest`;

const having = (table: string, condition: string): string =>
  `EXISTS (SELECT FROM ${SCHEMA}.${table} t WHERE t."sessionId" = s.id AND ${condition})`;

function narrow(query: SelectQueryBuilder<SessionRow>, { from, to, failure, metadata = [] }: SessionQuery): void {
  if (from) query.andWhere('s.id >= :from', { from: firstIdAt('ses', Date.parse(from)) });
  if (to) query.andWhere('s.id < :to', { to: firstIdAt('ses', Date.parse(to)) });
  if (failure) query.andWhere(having('runs', 't.failure = :failure AND t."parentId" IS NULL'), { failure });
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
  private readonly latestMessages: Lookup<{ id: string; seq: number }, LatestMessage>;

  constructor(private readonly database: Database) {
    this.table = new Table(database.orm, SessionRow);
    this.byId = new Lookup(database, { id: 'text' }, `SELECT * FROM ${this.table.name} WHERE id = asked.id`);
    this.latestMessages = new Lookup(database, { id: 'text', seq: 'integer' }, LATEST_MESSAGE);
  }

  async find(id: string): Promise<SessionRow | null> {
    const [row] = isId(id) ? await this.byId.rows({ id }) : [];
    return row ? this.table.revive(row) : null;
  }

  withClientKey(clientKey: string): Promise<SessionRow | null> {
    return this.database.orm.manager.findOneBy(SessionRow, { clientKey });
  }

  /** As of this row, whatever has been said since. */
  async latestMessageOf({ id, seq }: SessionRow): Promise<LatestMessage | undefined> {
    const [message] = await this.latestMessages.rows({ id, seq });
    return message && { ...message, at: new Date(message.at).toISOString() };
  }

  takenOverBy(operator: Pick<Person, 'id' | 'issuer'>): Promise<SessionRow[]> {
    const query = this.database.orm.createQueryBuilder(SessionRow, 's');
    return query.where(heldBy(query, operator)).getMany();
  }

  /** Of those who have taken a session over. */
  async operatorIds(): Promise<string[]> {
    const taken = `SELECT DISTINCT operator->>'id' AS id FROM ${SCHEMA}.sessions WHERE status = 'human'`;
    return (await this.database.rows<{ id: string }>(taken)).map(({ id }) => id);
  }

  /** Newest first, unless the filter asks otherwise. */
  async list({ viewer, scope }: Visibility, filter: SessionQuery): Promise<Page<SessionRow>> {
    const { status, agent, userId, needsPerson, inbox, order } = filter;
    const query = whereEqual(this.database.orm.createQueryBuilder(SessionRow, 's'), { status, agent, userId });
    query.andWhere('s.id > :lessons', { lessons: LESSONS_SESSION });
    if (scope === 'own') query.andWhere(ownedBy(query, viewer));
    if (scope === 'reviewed') query.andWhere(`(s.hasCards OR ${ownedBy(query, viewer)})`);
    if (needsPerson !== undefined) query.andWhere(`s.attention IS ${needsPerson ? 'NOT NULL' : 'NULL'}`);
    if (inbox !== undefined) query.andWhere(`${inbox ? '' : 'NOT '}${inInboxOf(query, viewer)}`);
    const terms = termsOf(filter, scope === 'all');
    for (const [index, term] of terms.entries())
      query.andWhere(holds(term, `:term${index}`), { [`term${index}`]: term.part });
    // One owner's sessions have an index of their own.
    const candidates = scope === 'own' || userId ? undefined : await candidatesFor(this.database, terms);
    if (candidates) query.andWhere('s.id = ANY (:candidates)', { candidates });
    narrow(query, filter);
    return order === 'wait' ? pageByWait(query, filter) : readPage(query, filter, 'DESC');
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
