import { type Hold, stringifyClean } from '@app/protocol';
import type { Database, Sql } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { Table } from '../database/table.js';
import { SCHEMA } from '../entities/columns.js';
import { HoldRow } from '../entities/hold.entity.js';

export class HoldRepository {
  private readonly table: Table<HoldRow>;
  private readonly held: Lookup<object, HoldRow>;

  constructor(private readonly database: Database) {
    this.table = new Table(database.orm, HoldRow);
    this.held = new Lookup(database, {}, `SELECT * FROM ${SCHEMA}.holds ORDER BY tool`);
  }

  async list(): Promise<Hold[]> {
    return (await this.held.rows({})).map(this.table.revive);
  }

  async put(hold: Hold, sql: Sql): Promise<void> {
    await sql.rows(this.table.upsert('$1', 'true'), [stringifyClean([hold])]);
  }

  async copy(tool: string, to: string): Promise<void> {
    await this.database.rows(
      `INSERT INTO ${SCHEMA}.holds (tool, reason, "by", "createdAt")
       SELECT $2, reason, "by", "createdAt" FROM ${SCHEMA}.holds WHERE tool = $1 ON CONFLICT DO NOTHING`,
      [tool, to],
    );
  }

  /** False if none of them was on hold. */
  async lift(tools: string[], sql: Sql): Promise<boolean> {
    return (await sql.rows(`DELETE FROM ${SCHEMA}.holds WHERE tool = ANY ($1) RETURNING tool`, [tools])).length > 0;
  }
}
