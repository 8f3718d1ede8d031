import { query } from '../../e2e/support/postgres.js';
import { countersign } from '../contenders/countersign.js';
import { cpuMilliseconds, postgresPid } from '../cpu.js';
import type { Lab } from '../lab.js';
import { repeat, rounded, timed } from '../measure.js';

const CONCURRENCY = 50;
const WARM_UP_PER_NODE = 800;
const CYCLES = 1500;

async function logBytes(url: string): Promise<number> {
  const [log] = await query<{ bytes: number }>(url, `SELECT (pg_current_wal_lsn() - '0/0')::float8 AS bytes`);
  return log?.bytes ?? Number.NaN;
}

/** What a cycle costs on 1, 2 and 3 nodes. They share this machine's cores, so the rate cannot grow with them. */
export async function nodes(lab: Lab): Promise<void> {
  const postgres = await postgresPid(lab.postgres.url);
  const table: Record<string, object> = {};
  for (const count of [1, 2, 3]) {
    const contender = await countersign(lab, { nodes: count });
    const cycles = (times: number) => repeat(times, CONCURRENCY, async () => (await contender.converse())());
    const used = async () => ({
      'nodes, CPU ms': contender.pids.reduce((sum, pid) => sum + cpuMilliseconds(pid), 0),
      'Postgres, CPU ms': cpuMilliseconds(postgres),
      'write-ahead log, kB': (await logBytes(lab.postgres.url)) / 1000,
    });
    await cycles(WARM_UP_PER_NODE * count);
    const before: Record<string, number> = await used();
    const ms = await timed(() => cycles(CYCLES));
    const each = Object.entries(await used()).map(([name, after]) => [
      name,
      rounded((after - (before[name] ?? 0)) / CYCLES),
    ]);
    table[count] = { 'cycles/s': rounded((CYCLES * 1000) / ms), ...Object.fromEntries(each) };
    await contender.close();
  }
  console.table(table);
}
