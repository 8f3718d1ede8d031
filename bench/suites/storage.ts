import { query } from '../../e2e/support/postgres.js';
import { countersign } from '../contenders/countersign.js';
import { langGraph } from '../contenders/langgraph.js';
import type { Lab } from '../lab.js';
import { rounded } from '../measure.js';

/** Of all live rows, as Postgres keeps them, and on disk with their indexes once it has been packed. */
async function bytesIn(url: string): Promise<{ rows: number; disk: number }> {
  await query(url, 'VACUUM FULL');
  const tables = await query<{ name: string; disk: number }>(
    url,
    'SELECT relid::regclass::text AS name, pg_total_relation_size(relid)::int AS disk FROM pg_stat_user_tables',
  );
  let rows = 0;
  for (const { name } of tables) {
    rows +=
      (
        await query<{ size: number }>(
          url,
          `SELECT coalesce(sum(pg_column_size(t.*)), 0)::int AS size FROM ONLY ${name} t`,
        )
      )[0]?.size ?? 0;
  }
  return { rows, disk: tables.reduce((sum, { disk }) => sum + disk, 0) };
}

/** What 10 and 100 cycles in one conversation add to an empty database. */
export async function storage(lab: Lab): Promise<void> {
  const results: object[] = [];
  for (const start of [countersign, langGraph]) {
    const contender = await start(lab);
    const empty = await bytesIn(contender.databaseUrl);
    const cycle = await contender.converse();
    for (let cycles = 1; cycles <= 100; cycles += 1) {
      await cycle();
      if (cycles !== 10 && cycles !== 100) continue;
      const { rows, disk } = await bytesIn(contender.databaseUrl);
      results.push({
        contender: contender.name,
        cycles,
        'rows, kB': rounded((rows - empty.rows) / 1000),
        'on disk, kB': rounded((disk - empty.disk) / 1000),
      });
    }
    await contender.close();
  }
  console.table(results);
}
