import type { Delay, Draft, SessionState } from '@app/store';
import { hasResult, openRuns } from './select.js';

/* What waits for its provider is rows, and a job that is not due yet. */

/** A run's counters, or what the gate keeps of an approved call that has outlived its run. */
export interface Waiter {
  delay?: Delay;
}

export const isDelayed = (waiter: Waiter | null): boolean => Boolean(waiter?.delay?.until);

function delaysIn(state: SessionState): Delay[] {
  const due = state.calls.filter((call) => call.status === 'ready' || hasResult(call));
  const waiters = [...openRuns(state).map(({ counters }) => counters), ...due.map(({ gated }) => gated)];
  return waiters.flatMap((waiter) => waiter?.delay ?? []);
}

/** When the first of them is to try again. */
export function wakeTimeOf(state: SessionState): string | undefined {
  return delaysIn(state)
    .flatMap(({ until }) => until ?? [])
    .sort()[0];
}

export function wakeWhatIsDue(draft: Draft): void {
  for (const delay of delaysIn(draft)) if (delay.until && delay.until <= draft.now) delay.until = null;
}
