import { type Page, type PageQuery, type Person, stringifyClean } from '@app/protocol';
import type { Database, Sql } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { Table } from '../database/table.js';
import type { AccountRow } from '../entities/account.entity.js';
import { SCHEMA } from '../entities/columns.js';
import { CredentialRow } from '../entities/credential.entity.js';
import { isId } from '../ids.js';
import { readPage } from './paging.js';

export type LiveCredential = CredentialRow & { account: AccountRow | null };

export class CredentialRepository {
  private readonly table: Table<CredentialRow>;
  private readonly live: Lookup<{ hash: string }, LiveCredential>;

  constructor(private readonly database: Database) {
    this.table = new Table(database.orm, CredentialRow);
    this.live = new Lookup(
      database,
      { hash: 'text' },
      `SELECT c.*, to_json(a) AS account FROM ${this.table.name} c LEFT JOIN ${SCHEMA}.accounts a ON a.id = c."accountId"
       WHERE hash = asked.hash AND "revokedAt" IS NULL AND coalesce("expiresAt" > now(), true) AND a.disabled IS NOT TRUE`,
    );
  }

  /** Undefined if it is unknown, revoked or expired, or its account is disabled. */
  async findLive(hash: string): Promise<LiveCredential | undefined> {
    return (await this.live.rows({ hash }))[0];
  }

  /** Whatever has expired is cleared away, but for keys, which are listed. */
  async add(credential: CredentialRow, sql: Sql = this.database): Promise<void> {
    await sql.rows(
      `WITH cleared AS (DELETE FROM ${this.table.name} WHERE kind <> 'key' AND "expiresAt" < now()) ${this.table.insert('$1')}`,
      [stringifyClean([credential])],
    );
  }

  async removeInvitations(accountId: string, sql: Sql): Promise<void> {
    await sql.rows(`DELETE FROM ${this.table.name} WHERE kind = 'invitation' AND "accountId" = $1`, [accountId]);
  }

  /** When the invitation that had been made by `time` expires. Undefined if it has been used or replaced. */
  async invitationEnd(accountId: string, time: string, sql: Sql): Promise<string | undefined> {
    const [row] = await sql.rows<{ end: Date | null }>(
      `SELECT max("expiresAt") AS "end" FROM ${this.table.name} WHERE kind = 'invitation' AND "accountId" = $1 AND "createdAt" <= $2`,
      [accountId, time],
    );
    return row?.end ? new Date(row.end).toISOString() : undefined;
  }

  async removeCookie(hash: string): Promise<void> {
    await this.database.rows(`DELETE FROM ${this.table.name} WHERE hash = $1 AND kind = 'cookie'`, [hash]);
  }

  /** Oldest first. */
  listKeys(page: PageQuery): Promise<Page<CredentialRow>> {
    return readPage(this.database.orm.createQueryBuilder(CredentialRow, 'c').where(`c.kind = 'key'`), page, 'ASC');
  }

  async isRevoked(id: string): Promise<boolean> {
    const statement = `SELECT 1 FROM ${this.table.name} WHERE id = $1 AND "revokedAt" IS NULL`;
    return (await this.database.rows(statement, [id])).length === 0;
  }

  async findKey(id: string): Promise<CredentialRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(CredentialRow, { id, kind: 'key' }) : null;
  }

  /** The live keys that this person made with this `clientId`. */
  revokeMadeWith({ id, issuer }: Person, clientId: string, sql: Sql): Promise<Pick<CredentialRow, 'id' | 'grant'>[]> {
    return sql.rows(
      `UPDATE ${this.table.name} SET "revokedAt" = now()
       WHERE kind = 'key' AND "revokedAt" IS NULL AND CAST("grant" AS jsonb) @> CAST($1 AS jsonb) RETURNING id, "grant"`,
      [stringifyClean({ by: { id, issuer }, clientId })],
    );
  }

  /** False if it was revoked already. */
  async revoke(id: string, sql: Sql): Promise<boolean> {
    const statement = `UPDATE ${this.table.name} SET "revokedAt" = now() WHERE id = $1 AND "revokedAt" IS NULL RETURNING id`;
    return (await sql.rows(statement, [id])).length > 0;
  }
}
