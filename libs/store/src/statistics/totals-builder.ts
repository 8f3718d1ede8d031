import type { Database, Sql } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { PERIOD_MS, PROGRESS, type Span, STALE, UNTOTALLED } from './periods.js';
import { TALLIES, type Tally } from './tallies.js';
import { boundOf, columnsOf, keysOf, NO_JIT, positionOf, rowsWithin, boundsOf } from './tally-sql.js';
import { sumsOf, untotalledAmong, valuesOf } from './tally-sql.js';

const BATCH_PERIODS = 36;

/**
 * No more rows are expected before this time. The margin allows for a node's clock that is behind. A session that is
 * running holds it back, since a call gets its id before it is stored, and an outage can come in between.
 */
const CLOSED_UNTIL = `${SCHEMA}.period_of(least(now(),
  (SELECT min("updatedAt") FROM ${SCHEMA}.sessions WHERE status = 'running' AND "jobId" IS NOT NULL)) - interval '15 minutes')`;

const periodIn = (tally: Tally): string => `${SCHEMA}.period_of(${positionOf(tally)})`;

/** A row's id decides whether it is in a range, and its time decides its bucket. A total can stand only for both. */
function mayBeTotalled(tally: Tally): string {
  const { prefix, time, isFinal } = tally;
  return prefix && time ? `${isFinal} AND ${SCHEMA}.period_of(${time}) = ${periodIn(tally)}` : isFinal;
}

/** One statement, so that each row is either in a total or listed as left out, whatever is committed meanwhile. */
function totalling(tally: Tally): string {
  return `WITH counted AS (
      SELECT ${periodIn(tally)} AS period, ${positionOf(tally)}, ${mayBeTotalled(tally)} AS "isIn", ${valuesOf(tally)}
      FROM ${rowsWithin(tally)})
    ${tally.prefix ? `, others AS (INSERT INTO ${UNTOTALLED} (period, id) SELECT period, id FROM counted WHERE NOT "isIn")` : ''}
    INSERT INTO ${tally.totals} (period, ${columnsOf(tally)})
    SELECT period, ${keysOf(tally)}, ${sumsOf(tally)} FROM counted WHERE "isIn" GROUP BY period, ${keysOf(tally)} ORDER BY period`;
}

async function total(sql: Sql, span: Span): Promise<void> {
  for (const table of [UNTOTALLED, ...TALLIES.map(({ totals }) => totals)])
    await sql.rows(`DELETE FROM ${table} WHERE period >= $1 AND period < $2`, [span.from, span.to]);
  for (const tally of TALLIES) await sql.rows(totalling(tally), boundsOf(tally, [span]));
}

/** The marks go before the rows are read, so a deletion that this misses leaves its own mark behind. */
async function redoStale(sql: Sql): Promise<boolean> {
  const [span] = await sql.rows<Span>(
    `WITH taken AS (
       DELETE FROM ${STALE} WHERE period < (SELECT min(period) FROM ${STALE}) + ${BATCH_PERIODS * PERIOD_MS} RETURNING period)
     SELECT min(period)::float8 AS "from", max(period)::float8 + ${PERIOD_MS} AS "to" FROM taken HAVING count(*) > 0`,
  );
  if (span) await total(sql, span);
  return span !== undefined;
}

/** Skips over the time in which nothing happened. */
async function extend(sql: Sql, until: number): Promise<boolean> {
  const firsts = TALLIES.map((tally, index) => {
    const position = positionOf(tally);
    return `(SELECT ${periodIn(tally)} FROM ${tally.source} WHERE ${position} >= $${index + 1} ORDER BY ${position} LIMIT 1)`;
  });
  const [next] = await sql.rows<Pick<Span, 'to'>>(
    `SELECT least(first + ${BATCH_PERIODS * PERIOD_MS}, closed)::float8 AS "to"
     FROM (SELECT least(${firsts.join()}) AS first, ${CLOSED_UNTIL} AS closed OFFSET 0) times WHERE first < closed`,
    TALLIES.map((tally) => boundOf(tally, until)),
  );
  if (!next) return false;
  await total(sql, { from: until, to: next.to });
  await sql.rows(`UPDATE ${PROGRESS} SET until = $1`, [next.to]);
  return true;
}

/** For whoever adds rows to the past. It waits for a batch that is under way. */
export async function discardTotals(sql: Sql): Promise<void> {
  await sql.rows(`UPDATE ${PROGRESS} SET until = 0`);
}

/** Keeps the totals that make statistics quick. Those are the same however far this has got, and it locks no session's rows. */
export class TotalsBuilder {
  constructor(private readonly database: Database) {}

  /** Works in short transactions until nothing is left, `signal` is aborted, or another node is at it. */
  async catchUp(signal?: AbortSignal): Promise<void> {
    let hasMore = await this.inTurn(async (sql) => {
      for (const tally of TALLIES.filter(({ prefix }) => prefix))
        await sql.rows(
          `INSERT INTO ${STALE} SELECT DISTINCT period FROM ${untotalledAmong(UNTOTALLED, tally)} WHERE ${mayBeTotalled(tally)}`,
        );
      return true;
    });
    while (hasMore && !signal?.aborted)
      hasMore = await this.inTurn(async (sql, until) => (await redoStale(sql)) || extend(sql, until));
  }

  private inTurn(work: (sql: Sql, until: number) => Promise<boolean>): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const [progress] = await sql.rows<{ until: number }>(
        `${NO_JIT}; SELECT until::float8 FROM ${PROGRESS} FOR UPDATE SKIP LOCKED`,
      );
      return progress !== undefined && work(sql, progress.until);
    });
  }
}
