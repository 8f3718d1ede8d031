import { query } from '../../e2e/support/postgres.js';
import { countersign } from '../contenders/countersign.js';
import { langGraph } from '../contenders/langgraph.js';
import { bareSdk, floor } from '../contenders/one-row.js';
import type { Contender, Lab } from '../lab.js';
import { median, repeat, rounded, timed } from '../measure.js';

const CONCURRENCY = 50;
const CYCLES = 400;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 9;

async function cyclesPerSecond(contender: Contender): Promise<number> {
  return (CYCLES * 1000) / (await timed(() => repeat(CYCLES, CONCURRENCY, async () => (await contender.converse())())));
}

/** Cycles a second, each in a new conversation. Contenders take turns, after rounds to warm up. */
export async function throughput(lab: Lab): Promise<void> {
  const contenders = [
    await langGraph(lab),
    await bareSdk(lab),
    await countersign(lab),
    await countersign(lab, { hasNewSockets: true }),
    await floor(lab),
  ];
  const results = contenders.map((contender) => ({ contender, rates: [] as number[], statements: 0 }));
  await query(lab.postgres.url, 'CREATE EXTENSION IF NOT EXISTS pg_stat_statements');
  for (let round = 1 - WARM_UP_ROUNDS; round <= ROUNDS; round += 1) {
    for (const result of results) {
      await query(lab.postgres.url, 'SELECT pg_stat_statements_reset()');
      const rate = await cyclesPerSecond(result.contender);
      const [counted] = await query<{ calls: number }>(
        lab.postgres.url,
        'SELECT sum(calls)::int AS calls FROM pg_stat_statements JOIN pg_database d ON d.oid = dbid WHERE datname = $1',
        [new URL(result.contender.databaseUrl).pathname.slice(1)],
      );
      result.statements = (counted?.calls ?? 0) / CYCLES;
      if (round > 0) result.rates.push(rate);
    }
  }
  await Promise.all(contenders.map((contender) => contender.close()));
  const [ofLangGraph = Number.NaN, ofSdk = Number.NaN] = results.map(({ rates }) => median(rates));
  console.table(
    results.map(({ contender, rates, statements }) => ({
      contender: contender.name,
      'cycles/s (median)': rounded(median(rates)),
      range: `${rounded(Math.min(...rates))} to ${rounded(Math.max(...rates))}`,
      'x LangGraph': rounded(median(rates) / ofLangGraph, 2),
      'x bare SDK': rounded(median(rates) / ofSdk, 2),
      'SQL statements a cycle': rounded(statements),
    })),
  );
}
