import type { Site, Usage } from '@app/protocol';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
] as const;

const NO_FIGURE = '–';

export const asCount = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, noun: string): string => `${asCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export function asCost(cost: number, currency?: string): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: cost < 1 ? 4 : 2 };
  return cost.toLocaleString('en', { ...digits, ...(currency && { style: 'currency', currency }) });
}

/** Tokens that had no price are never shown as free. Usage that does not say which those were is judged by its cost. */
export function asSpent({ tokens, cost, unpricedTokens }: Usage, { currency, isAnyFree }: Site['pricing']): string {
  const unpriced = unpricedTokens ?? (cost > 0 || isAnyFree ? 0 : tokens);
  if (unpriced === 0) return asCost(cost, currency);
  return unpriced < tokens ? `at least ${asCost(cost, currency)}` : 'no price set';
}

export const asPercent = (rate: number | null): string => (rate === null ? NO_FIGURE : `${Math.round(rate * 100)}%`);

/** The largest unit and the one below it: "3 h 59 min". */
export function asDuration(seconds: number | null): string {
  if (seconds === null) return NO_FIGURE;
  if (seconds < 1) return `${Math.round(seconds * 1000)}\u00a0ms`;
  if (seconds < 10) return `${Number(seconds.toFixed(1))}\u00a0s`;
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  return UNITS.map(([unit, size], index) => [Math.floor((seconds % (UNITS[index - 1]?.[1] ?? Infinity)) / size), unit])
    .slice(first, first + 2)
    .filter(([count]) => count !== 0)
    .map((part) => part.join('\u00a0'))
    .join(' ');
}

const moment = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

/** Such as "Mar 4, 9:30 AM", in the viewer's time zone. */
export const asMoment = (at: string): string => moment.format(new Date(at));

const day = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });

/** Such as "Mar 4", in the viewer's time zone. */
export const asDay = (at: string): string => day.format(new Date(at));
