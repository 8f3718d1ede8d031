import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import { type Language, useLanguage } from './language.js';

const TICK_MS = 5000;
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** The time, to within a tick. The component renders again as it moves. */
export function useNow(tickMs = TICK_MS): number {
  const onTick = useCallback(
    (listener: () => void) => {
      const timer = setInterval(listener, tickMs);
      return () => clearInterval(timer);
    },
    [tickMs],
  );
  return useSyncExternalStore(onTick, () => Math.ceil(Date.now() / tickMs) * tickMs);
}

export function distance(ms: number, { tag, t }: Language): string {
  const [unit, size] = UNITS.find(([, length]) => Math.abs(ms) >= length) ?? [];
  if (unit && size) return new Intl.RelativeTimeFormat(tag).format(Math.round(ms / size), unit);
  return t(ms > 0 ? 'time.soon' : 'time.now');
}

/** "5 minutes ago" or "in 4 hours", with the full time on hover. */
export function Time({ at }: { at: string }): ReactNode {
  const time = new Date(at);
  const now = useNow();
  const language = useLanguage();
  return (
    <time dateTime={at} title={time.toLocaleString()}>
      {distance(time.getTime() - now, language)}
    </time>
  );
}
