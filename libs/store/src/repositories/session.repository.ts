import type { Page, Person, SessionQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { Table } from '../database/table.js';
import { SCHEMA } from '../entities/columns.js';
import { SessionRow } from '../entities/session.entity.js';
import { isId } from '../ids.js';
import { readPage, whereEqual } from './paging.js';
import { ownedBy, type Visibility } from './visibility.js';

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

  /** Newest first. */
  list({ viewer, scope }: Visibility, filter: SessionQuery): Promise<Page<SessionRow>> {
    const { status, agent, userId, needsPerson } = filter;
    const query = whereEqual(this.database.orm.createQueryBuilder(SessionRow, 's'), { status, agent, userId });
    if (scope === 'own') query.andWhere(ownedBy(query, viewer));
    if (scope === 'reviewed') query.andWhere(`(s.hasCards OR ${ownedBy(query, viewer)})`);
    if (needsPerson !== undefined) query.andWhere(`s.attention IS ${needsPerson ? 'NOT NULL' : 'NULL'}`);
    return readPage(query, filter, 'DESC');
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
