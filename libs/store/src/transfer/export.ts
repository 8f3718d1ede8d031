import { appOf } from '../app-name.js';
import { migrations } from '../migrations/index.js';
import type { Store } from '../store.js';
import { NO_IDLE_TIMEOUT, transferredTables } from './format.js';

const BATCH = 500;

/** Writes one consistent snapshot, a batch of lines at a time. Returns the number of rows. */
export function exportData({ database }: Store, write: (lines: string) => Promise<void>): Promise<number> {
  return database.transaction(async (sql) => {
    await sql.rows(`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ${NO_IDLE_TIMEOUT}`);
    const header = { countersign: 'export', migrations: migrations.map(({ name }) => name), app: await appOf(sql) };
    await write(`${JSON.stringify(header)}\n`);
    let rows = 0;
    for (const [table, { name }] of transferredTables(database)) {
      await sql.rows(`DECLARE exported CURSOR FOR SELECT to_json(t) AS row FROM ${name} t`);
      for (let isDone = false; !isDone;) {
        const batch = await sql.rows<{ row: object }>(`FETCH ${BATCH} FROM exported`);
        await write(batch.map(({ row }) => `${JSON.stringify({ table, row })}\n`).join(''));
        rows += batch.length;
        isDone = batch.length < BATCH;
      }
      await sql.rows('CLOSE exported');
    }
    await write(`${JSON.stringify({ rows })}\n`);
    return rows;
  });
}
