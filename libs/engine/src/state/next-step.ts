import type { CallRow, RunRow, SessionState } from '@app/store';
import { batchOf, isReadyHandoff, mayHandOff, openRuns } from './select.js';

export type Step = { name: 'resume' | 'gate'; call: CallRow } | { name: 'admit' | 'model' | 'conclude'; run: RunRow };

/** What a worker should do next, from the rows alone. */
export function nextStep(state: SessionState): Step | undefined {
  if (state.session.operator) return undefined;

  const ready = state.calls.find((call) => call.status === 'ready' && call.kind === 'tool');
  if (ready) return { name: 'resume', call: ready };
  const proposed = state.calls.find((call) => call.status === 'proposed');
  if (proposed) return { name: 'gate', call: proposed };
  const handoff = state.calls.find((call) => isReadyHandoff(call) && mayHandOff(state, call));
  if (handoff) return { name: 'resume', call: handoff };

  for (const run of openRuns(state).toReversed()) {
    if (run.phase === 'input') return { name: 'admit', run };
    if (run.phase === 'model') return { name: 'model', run };
    if (batchOf(state, run).every((call) => call.status === 'settled')) return { name: 'conclude', run };
  }
  return undefined;
}
