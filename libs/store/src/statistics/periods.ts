import { SCHEMA } from '../entities/columns.js';

/** As in the database's `period_of`. Every time zone's hours and days begin on such a period. */
export const PERIOD_MS = 300_000;

/** One row. Its `until` says that all earlier periods have totals. */
export const PROGRESS = `${SCHEMA}.totals_progress`;
/** Periods whose totals are not to be used until they are made again. A period may be listed many times. */
export const STALE = `${SCHEMA}.stale_periods`;
/** The rows that their period's totals leave out, because they were not final. */
export const UNTOTALLED = `${SCHEMA}.untotalled_rows`;

/** In milliseconds since the epoch. `to` is exclusive. */
export interface Span {
  from: number;
  to: number;
}

export interface Range extends Span {
  /** When each bucket begins, the first at `from`. A row's `bucket` is an index into these. */
  starts: number[];
}

export const periodOf = (ms: number): number => Math.floor(ms / PERIOD_MS) * PERIOD_MS;

/** Splits a range into the periods that have good totals and lie within one bucket, and the rest. */
export function divide(
  { from, to, starts }: Range,
  until: number,
  stale: number[],
): Record<'totalled' | 'direct', Span[]> {
  const end = Math.min(periodOf(to), until);
  const cut = starts.filter((start) => start !== periodOf(start)).map(periodOf);
  const gaps = [...cut, ...stale].filter((period) => period < end).toSorted((one, other) => one - other);
  const totalled: Span[] = [];
  let next = Math.max(from, 0);
  for (const gap of [...gaps, end]) {
    if (gap > next) totalled.push({ from: next, to: gap });
    next = Math.max(next, gap + PERIOD_MS);
  }
  const direct = [from, ...totalled.map((span) => span.to)]
    .map((start, index) => ({ from: start, to: totalled[index]?.from ?? to }))
    .filter((span) => span.from < span.to);
  return { totalled, direct };
}
