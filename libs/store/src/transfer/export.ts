import { appOf } from '../app-name.js';
import { appliedMigrations } from '../database/migrate.js';
import type { Store } from '../store.js';
import { NO_IDLE_TIMEOUT, transferredTables } from './format.js';

const BATCH = 500;

/** Writes one consistent snapshot, a batch of lines at a time. Returns the number of rows. */
export function exportData({ database }: Store, write: (lines: string) => Promise<void>): Promise<number> {
  return database.transaction(async (sql) => {
    await sql.rows(`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ${NO_IDLE_TIMEOUT}`);
    const header = { countersign: 'export', migrations: await appliedMigrations(sql), app: await appOf(sql) };
    await write(`${JSON.stringify(header)}\n`);
    let rows = 0;
    for (const [table, { name }] of transferredTables(database)) {
      const [found] = await sql.rows<{ isThere: boolean }>(`SELECT to_regclass($1) IS NOT NULL AS "isThere"`, [name]);
      if (!found?.isThere) continue;
      // One file can be as large as a batch of anything else.
      const size = table === 'files' ? 1 : BATCH;
      await sql.rows(`DECLARE exported CURSOR FOR SELECT to_json(t) AS row FROM ${name} t`);
      for (let isDone = false; !isDone;) {
        const batch = await sql.rows<{ row: object }>(`FETCH ${size} FROM exported`);
        await write(batch.map(({ row }) => `${JSON.stringify({ table, row })}\n`).join(''));
        rows += batch.length;
        isDone = batch.length < size;
      }
      await sql.rows('CLOSE exported');
    }
    await write(`${JSON.stringify({ rows })}\n`);
    return rows;
  });
}
