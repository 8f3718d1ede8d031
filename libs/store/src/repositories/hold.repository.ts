import type { Hold } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { HoldRow } from '../entities/hold.entity.js';

export class HoldRepository {
  constructor(private readonly database: Database) {}

  list(): Promise<Hold[]> {
    return this.database.orm.manager.find(HoldRow, { order: { tool: 'ASC' } });
  }

  async tools(): Promise<string[]> {
    return (await this.database.rows<{ tool: string }>(`SELECT tool FROM ${SCHEMA}.holds`)).map(({ tool }) => tool);
  }

  async put(hold: Hold): Promise<void> {
    await this.database.orm.manager.upsert(HoldRow, hold, ['tool']);
  }

  /** False when the tool was not on hold. */
  async lift(tool: string): Promise<boolean> {
    return Boolean((await this.database.orm.manager.delete(HoldRow, { tool })).affected);
  }
}
