import type { Draft, RunRow, SessionState } from '@app/store';
import { openRuns } from './select.js';

/* A run that waits for its provider is rows, and a job that is not due yet. */

export const isDelayed = ({ counters }: RunRow): boolean => Boolean(counters.delay?.until);

/** When the first delayed run is to try again. */
export function wakeTimeOf(state: SessionState): string | undefined {
  return openRuns(state)
    .flatMap(({ counters }) => counters.delay?.until ?? [])
    .sort()[0];
}

export function wakeDueRuns(draft: Draft): void {
  for (const { counters } of openRuns(draft))
    if (counters.delay?.until && counters.delay.until <= draft.now) counters.delay.until = null;
}
