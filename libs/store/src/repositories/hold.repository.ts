import type { Hold } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import { SCHEMA } from '../entities/columns.js';
import { HoldRow } from '../entities/hold.entity.js';

export class HoldRepository {
  private readonly held: Lookup<object, { tool: string }>;

  constructor(private readonly database: Database) {
    this.held = new Lookup(database, {}, `SELECT tool FROM ${SCHEMA}.holds`);
  }

  list(): Promise<Hold[]> {
    return this.database.orm.manager.find(HoldRow, { order: { tool: 'ASC' } });
  }

  async tools(): Promise<string[]> {
    return (await this.held.rows({})).map(({ tool }) => tool);
  }

  async put(hold: Hold): Promise<void> {
    await this.database.orm.manager.upsert(HoldRow, hold, ['tool']);
  }

  async copy(tool: string, to: string): Promise<void> {
    await this.database.rows(
      `INSERT INTO ${SCHEMA}.holds (tool, reason, "by", "createdAt")
       SELECT $2, reason, "by", "createdAt" FROM ${SCHEMA}.holds WHERE tool = $1 ON CONFLICT DO NOTHING`,
      [tool, to],
    );
  }

  async lift(tools: string[]): Promise<void> {
    await this.database.rows(`DELETE FROM ${SCHEMA}.holds WHERE tool = ANY ($1)`, [tools]);
  }
}
