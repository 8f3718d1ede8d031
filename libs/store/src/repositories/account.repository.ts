import { Any } from 'typeorm';
import { addressedBy, type AccountChange, type Page, type PageQuery } from '@app/protocol';
import type { Database, Sql } from '../database/database.js';
import { Table } from '../database/table.js';
import { AccountRow } from '../entities/account.entity.js';
import { SCHEMA } from '../entities/columns.js';
import { isId } from '../ids.js';
import { readPage } from './paging.js';

const CREDENTIALS = `${SCHEMA}.credentials`;

export class AccountRepository {
  private readonly table: Table<AccountRow>;

  constructor(private readonly database: Database) {
    this.table = new Table(database.orm, AccountRow);
  }

  async find(id: string): Promise<AccountRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(AccountRow, { id }) : null;
  }

  async pick(ids: string[]): Promise<AccountRow[]> {
    return ids.length > 0 ? this.database.orm.manager.findBy(AccountRow, { id: Any(ids) }) : [];
  }

  async findBySubject(issuer: string, subject: string, sql: Sql = this.database): Promise<AccountRow | undefined> {
    const statement = `SELECT * FROM ${this.table.name} WHERE issuer = $1 AND subject = $2`;
    const [row] = await sql.rows<AccountRow>(statement, [issuer, subject]);
    return row && this.table.revive(row);
  }

  /** The account whose subject is that address. Undefined too if it could mean several. */
  async findByAddress(issuer: string, typed: string, sql: Sql = this.database): Promise<AccountRow | undefined> {
    const statement = `SELECT subject FROM ${this.table.name} WHERE issuer = $1`;
    const all = await sql.rows<Pick<AccountRow, 'subject'>>(statement, [issuer]);
    const [meant, other] = addressedBy(typed, all, ({ subject }) => subject);
    return meant && !other ? this.findBySubject(issuer, meant.subject, sql) : undefined;
  }

  withEmail(email: string): Promise<AccountRow[]> {
    return this.database.orm
      .createQueryBuilder(AccountRow, 'a')
      .where('lower(a.email) = lower(:email)', { email })
      .getMany();
  }

  /** Oldest first. */
  list(page: PageQuery): Promise<Page<AccountRow>> {
    return readPage(this.database.orm.createQueryBuilder(AccountRow, 'a'), page, 'ASC');
  }

  /** Whether an admin can sign in. */
  async hasAdmin(sql: Sql = this.database): Promise<boolean> {
    const able = `NOT disabled AND (issuer <> 'local' OR "passwordHash" IS NOT NULL)`;
    return (
      (await sql.rows(`SELECT 1 FROM ${this.table.name} WHERE jsonb_exists(roles::jsonb, 'admin') AND ${able} LIMIT 1`))
        .length > 0
    );
  }

  /** Undefined when its subject has an account already. */
  add(account: AccountRow, sql: Sql): Promise<AccountRow | undefined> {
    return this.one(sql, `${this.table.insert('$1')} ON CONFLICT DO NOTHING`, [JSON.stringify([account])]);
  }

  /** Takes what the identity provider says today. Only `disabled` is ours to say. */
  mirror(account: AccountRow, sql: Sql): Promise<AccountRow | undefined> {
    const update = 'DO UPDATE SET email = excluded.email, name = excluded.name, roles = excluded.roles';
    return this.one(sql, `${this.table.insert('$1')} ON CONFLICT (issuer, subject) ${update}`, [
      JSON.stringify([account]),
    ]);
  }

  /** Disabling an account also ends its sign-ins and invitations, so that enabling it does not bring them back. */
  change(id: string, { roles, disabled, wantsMail }: AccountChange, sql: Sql): Promise<AccountRow | undefined> {
    return this.one(
      sql,
      `WITH ended AS (DELETE FROM ${CREDENTIALS} WHERE "accountId" = $1 AND kind <> 'key' AND $3)
       UPDATE ${this.table.name} SET roles = coalesce($2, roles), disabled = coalesce($3, disabled), "wantsMail" = coalesce($4, "wantsMail")
       WHERE id = $1`,
      [id, roles && JSON.stringify(roles), disabled, wantsMail],
    );
  }

  /** Uses the invitation up, and ends the account's other links and the sign-ins of its old password. Undefined if it has been used meanwhile. */
  accept(invitationId: string, passwordHash: string, name: string | undefined): Promise<AccountRow | undefined> {
    return this.one(
      this.database,
      `WITH used AS (DELETE FROM ${CREDENTIALS} WHERE id = $1 RETURNING "accountId"),
         ended AS (DELETE FROM ${CREDENTIALS} WHERE kind <> 'key' AND id <> $1 AND "accountId" IN (SELECT "accountId" FROM used))
       UPDATE ${this.table.name} SET "passwordHash" = $2, name = coalesce($3, name) WHERE id IN (SELECT "accountId" FROM used)`,
      [invitationId, passwordHash, name],
    );
  }

  /** Of links that are used at once, on any nodes, one wins. Undefined for the others, or if the email is taken. */
  async addFirstAdmin(account: AccountRow, sql: Sql): Promise<AccountRow | undefined> {
    await sql.rows(`SELECT pg_advisory_xact_lock(hashtext('${SCHEMA}.first_admin'))`);
    const added = (await this.hasAdmin(sql)) ? undefined : await this.add(account, sql);
    if (added) await sql.rows(`DELETE FROM ${CREDENTIALS} WHERE kind = 'setup'`);
    return added;
  }

  private async one(sql: Sql, statement: string, values: unknown[]): Promise<AccountRow | undefined> {
    const [row] = await sql.rows<AccountRow>(`${statement} RETURNING *`, values);
    return row && this.table.revive(row);
  }
}
