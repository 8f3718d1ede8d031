import { firstIdAt } from '../ids.js';
import type { Range, Span } from './periods.js';
import type { Tally } from './tallies.js';

/** Postgres overrates these statements, and would take far longer to compile them than to run them. */
export const NO_JIT = 'SET LOCAL jit = off';

/** It takes `startsOf` a range as $3. */
export const bucketOf = (time: string): string => `greatest(0, width_bucket(${time}, $3::timestamptz[]) - 1) AS bucket`;
export const startsOf = ({ starts }: Range): Date[] => starts.map((start) => new Date(start));

/** The column that says to which span a row belongs. */
export const positionOf = ({ prefix }: Tally): string => (prefix ? 'id' : 'at');

export const boundOf = ({ prefix }: Tally, ms: number): string | Date =>
  prefix ? firstIdAt(prefix, ms) : new Date(ms);

const quoted = (names: object): string =>
  Object.keys(names)
    .map((name) => `"${name}"`)
    .join();

export const keysOf = ({ keys }: Tally): string => quoted(keys);
export const columnsOf = ({ keys, amounts }: Tally): string => quoted({ ...keys, ...amounts });

/** One row of `source`, in the columns of `totals`. */
export function valuesOf({ keys, amounts }: Tally): string {
  const values = [...Object.entries(keys), ...Object.entries(amounts).map(([name, [value]]) => [name, value])];
  return values.map(([name, value]) => `${value} AS "${name}"`).join();
}

/** The amounts of a group of rows that are in the columns of `totals`. */
export const sumsOf = ({ amounts }: Tally): string =>
  Object.entries(amounts)
    .map(([name, [, total]]) => `${total} AS "${name}"`)
    .join();

/** The rows of `table` that meet `condition`, for each row to its left. The OFFSET keeps Postgres from scanning the table. */
export const lookUp = (table: string, condition: string): string =>
  `LATERAL (SELECT * FROM ${table} WHERE ${condition} OFFSET 0) t`;

/** The rows of `source` that `listed`, a part of `UNTOTALLED`, names. Each comes with its `period`. */
export const untotalledAmong = (listed: string, { source, prefix }: Tally): string =>
  `(SELECT period, id AS wanted FROM ${listed} WHERE starts_with(id, '${prefix}')) listed, ${lookUp(source, 'id = wanted')}`;

/** The rows that count within some spans. It takes the parameters $1 and $2, which `boundsOf` gives. */
export function rowsWithin(tally: Tally): string {
  const [position, type] = [positionOf(tally), tally.prefix ? 'text' : 'timestamptz'];
  return `unnest($1::${type}[], $2::${type}[]) AS bounds(low, high),
    ${lookUp(tally.source, `${position} >= low AND ${position} < high AND ${tally.counts}`)}
    ${tally.fields ? `, ${tally.fields}` : ''}`;
}

export const boundsOf = (tally: Tally, spans: Span[]): unknown[] => [
  spans.map(({ from }) => boundOf(tally, from)),
  spans.map(({ to }) => boundOf(tally, to)),
];
