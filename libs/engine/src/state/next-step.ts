import type { CallRow, RunRow, SessionState } from '@app/store';
import { isDelayed } from './delays.js';
import { batchOf, hasResult, isMain, isReadyHandoff, mayHandOff, openRuns } from './select.js';

export type LoopStep =
  { name: 'resume' | 'gate' | 'finish'; call: CallRow } | { name: 'admit' | 'model' | 'conclude'; run: RunRow };

/** What a worker should do next, from the rows alone. */
export function nextStep(state: SessionState): LoopStep | undefined {
  if (state.session.operator) return undefined;

  const delayed = openRuns(state).filter(({ counters }) => isDelayed(counters));
  const calls = state.calls.filter(({ runId, gated }) => !isDelayed(gated) && !delayed.some(({ id }) => id === runId));
  const answered = calls.find(hasResult);
  if (answered) return { name: 'finish', call: answered };
  const ready = calls.find((call) => call.status === 'ready' && call.kind === 'tool');
  if (ready) return { name: 'resume', call: ready };
  const proposed = calls.find((call) => call.status === 'proposed');
  if (proposed) return { name: 'gate', call: proposed };
  const handoff = calls.find((call) => isReadyHandoff(call) && mayHandOff(state, call));
  if (handoff) return { name: 'resume', call: handoff };

  const newestFirst = openRuns(state)
    .filter((run) => !isDelayed(run.counters))
    .toReversed();
  const fresh = newestFirst.find(({ phase }) => phase === 'input');
  if (fresh) return { name: 'admit', run: fresh };
  for (const run of newestFirst) {
    if (run.phase === 'model') return { name: 'model', run };
    if (batchOf(state, run).every((call) => call.status === 'settled')) return { name: 'conclude', run };
  }
  return undefined;
}

/** The step, and those that can be taken beside it: agents that were started together ask their models together. */
export function stepsBeside(state: SessionState, step: LoopStep, maxSteps: number): LoopStep[] {
  if (step.name !== 'model' || isMain(step.run)) return [step];
  const used = Math.max(...openRuns(state).map(({ counters }) => counters.steps));
  const others = openRuns(state).filter(
    (run) => run !== step.run && !isMain(run) && run.phase === 'model' && !isDelayed(run.counters),
  );
  return [step, ...others.slice(0, Math.max(0, maxSteps - used - 1)).map((run): LoopStep => ({ name: 'model', run }))];
}
