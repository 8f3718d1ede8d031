import type { Advice, ApprovalStatus, CostPurpose, FailureCode, Outcome } from '@app/protocol';
import type { Database } from '../database/database.js';
import { divide, periodOf, PROGRESS, type Range, STALE, UNTOTALLED } from './periods.js';
import { APPROVALS, CALLS, RUNS, type Tally, USAGE } from './tallies.js';
import { boundsOf, bucketOf, columnsOf, keysOf, lookUp, NO_JIT } from './tally-sql.js';
import { rowsWithin, startsOf, sumsOf, untotalledAmong, valuesOf } from './tally-sql.js';

interface InBucket {
  bucket: number;
  count: number;
}

export interface ApprovalCount extends InBucket {
  rule: string | null;
  /** They hold a call or a handoff back. */
  holdsBack: boolean;
  status: ApprovalStatus;
  edited: boolean;
  verdict: Advice['verdict'] | null;
  /** The seconds that each waited for a person's decision. Empty if they got none. */
  waits: Float64Array;
}

/** What began in a range. Each list is in the order of its tally's keys. */
export interface Activity {
  runs: (InBucket & { status: string; failure: FailureCode | null })[];
  /** Calls that cost nothing are summed apart from a model's others. */
  usage: (InBucket & { purpose: CostPurpose; model: string | null } & Record<
      'inputTokens' | 'outputTokens' | 'cost',
      number
    >)[];
  calls: { agent: string; tool: string; target: string | null; outcome: Outcome | null; count: number }[];
  approvals: ApprovalCount[];
}

const SPANS = 'json_to_recordset($4) AS span("from" bigint, "to" bigint)';
const IN_SPAN = 'period >= span."from" AND period < span."to"';

function statementFor(tally: Tally): string {
  const row = `${tally.time ?? 'now()'}, ${valuesOf(tally)}`;
  const parts = [
    `SELECT to_timestamp(period / 1000) AS began, ${columnsOf(tally)} FROM ${SPANS}, ${lookUp(tally.totals, IN_SPAN)}`,
    `SELECT ${row} FROM ${rowsWithin(tally)}`,
  ];
  if (tally.prefix)
    parts.push(`SELECT ${row} FROM ${untotalledAmong(`${SPANS}, ${lookUp(UNTOTALLED, IN_SPAN)}`, tally)}`);
  return `SELECT ${keysOf(tally)}, ${bucketOf('began')}, ${sumsOf(tally)}
    FROM (${parts.join(' UNION ALL ')}) parts GROUP BY ${keysOf(tally)}, bucket ORDER BY ${keysOf(tally)}, bucket`;
}

/** From what `float8send` wrote. */
function unpacked(bytes: Buffer | null): Float64Array {
  const numbers = new Float64Array((bytes?.length ?? 0) / 8);
  if (bytes) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let index = 0; index < numbers.length; index += 1) numbers[index] = view.getFloat64(index * 8);
  }
  return numbers;
}

/** Adds up the totals that the range can use, and the rows that those do not cover, all as of one moment. */
export function readActivity(database: Database, range: Range): Promise<Activity> {
  return database.transaction(async (sql) => {
    await sql.rows(`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ${NO_JIT}`);
    const [progress] = await sql.rows<{ until: number; stale: number[] }>(
      `SELECT until::float8, ARRAY(SELECT DISTINCT period::float8 FROM ${STALE} WHERE period >= $1 AND period < $2) AS stale
       FROM ${PROGRESS}`,
      [periodOf(range.from), range.to],
    );
    const read = <Row>(tally: Tally): Promise<Row[]> => {
      const own = tally.time ? range : { ...range, starts: [range.from] };
      const { totalled, direct } = divide(own, progress?.until ?? 0, progress?.stale ?? []);
      return sql.rows(statementFor(tally), [...boundsOf(tally, direct), startsOf(own), JSON.stringify(totalled)]);
    };
    const approvals = await read<Omit<ApprovalCount, 'waits'> & { waits: Buffer | null }>(APPROVALS);
    return {
      runs: await read(RUNS),
      usage: await read(USAGE),
      calls: await read(CALLS),
      approvals: approvals.map((row) => ({ ...row, waits: unpacked(row.waits) })),
    };
  });
}
