import { isTimeZone, type StatisticsQuery } from '@app/protocol';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

export const RANGES = { hour: 'Last hour', today: 'Today', day: '24 hours', week: '7 days', month: '30 days' };

/** A browser that cannot tell its zone gives a name that is none, and shows times in UTC. */
export function viewersTimeZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : 'UTC';
}

/** Whole minutes, hours or days on the viewer's clock, of which the last is the one under way. */
export function queryFor(range: keyof typeof RANGES, now = new Date()): StatisticsQuery {
  const minute = now.getTime() - (now.getTime() % MINUTE_MS);
  const hour = minute - now.getMinutes() * MINUTE_MS;
  const midnight = (days: number): number =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + days).getTime();
  const { from, to } = {
    hour: { from: minute - 59 * MINUTE_MS, to: minute + MINUTE_MS },
    today: { from: midnight(0), to: midnight(1) },
    day: { from: hour - 23 * HOUR_MS, to: hour + HOUR_MS },
    week: { from: midnight(-6), to: midnight(1) },
    month: { from: midnight(-29), to: midnight(1) },
  }[range];
  return { from: new Date(from).toISOString(), to: new Date(to).toISOString(), timeZone: viewersTimeZone() };
}
