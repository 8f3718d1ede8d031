import { causeIn, type EvalReport, passRateOf, type Score } from '@app/protocol';

export class TooFewMeasured extends Error {
  override readonly name = 'TooFewMeasured';
}

/**
 * Of the cases that could be run on both sides, so that an outage is neither a gain nor a loss. Throws `TooFewMeasured`,
 * with the cause, if they are under `leastShare` of all.
 */
export function scoreOf(before: EvalReport, after: EvalReport, leastShare = 0.5): Score {
  const earlier = new Map(before.cases.map((one) => [one.id, passRateOf(one)]));
  const pairs = after.cases.flatMap((one) => {
    const [was, is] = [earlier.get(one.id) ?? null, passRateOf(one)];
    return was === null || is === null ? [] : [{ before: was, after: is }];
  });
  if (pairs.length < leastShare * after.cases.length)
    throw new TooFewMeasured(causeIn([...before.cases, ...after.cases].flatMap(({ trials }) => trials)));
  const mean = (side: 'before' | 'after'): number =>
    pairs.reduce((sum, pair) => sum + pair[side], 0) / Math.max(1, pairs.length);
  return { cases: pairs.length, before: mean('before'), after: mean('after') };
}

export const gainOf = ({ before, after }: Score): number => after - before;
