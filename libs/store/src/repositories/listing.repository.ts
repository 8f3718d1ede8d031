import type { Database } from '../database/database.js';
import { SettingRow } from '../entities/setting.entity.js';

const nameOf = (server: string): string => `mcp:${server}`;

/** The tools that each MCP server last listed, as JSON text. */
export class ListingRepository {
  constructor(private readonly database: Database) {}

  async find(server: string): Promise<string | undefined> {
    return (await this.database.orm.manager.findOneBy(SettingRow, { name: nameOf(server) }))?.value;
  }

  async put(server: string, tools: string): Promise<void> {
    await this.database.orm.manager.upsert(SettingRow, { name: nameOf(server), value: tools }, ['name']);
  }
}
