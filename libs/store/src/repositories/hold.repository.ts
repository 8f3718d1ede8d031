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

  /** False when the tool was not on hold. */
  async lift(tool: string): Promise<boolean> {
    return Boolean((await this.database.orm.manager.delete(HoldRow, { tool })).affected);
  }
}
