import type { Draft, RunRow, SessionState } from '@app/store';
import type { Spending } from '../models/ask.js';
import { type ModelCallRecord, logModelCall } from '../models/model-call-log.js';
import type { LoopRuntime } from './runtime.js';
import { RunFailure } from '../state/runs.js';
import { lineageOf, mainRun, openRun } from '../state/select.js';

/** A model call that has been paid for. One that a guardrail or a tool made belongs to the main run. */
export interface Charge {
  spending: Spending;
  modelCall: ModelCallRecord;
  runId?: string;
  /** The version of the agent's lessons that it was made with. */
  lessons?: number;
}

function charge(draft: Draft, { spending, modelCall, runId, lessons }: Charge): number {
  const runs = lineageOf(draft, runId ? openRun(draft, runId) : mainRun(draft));
  for (const account of [draft.session, ...runs.map(({ counters }) => counters)]) {
    account.inputTokens += spending.inputTokens;
    account.outputTokens += spending.outputTokens;
    account.cost += spending.cost;
  }
  if (lessons) for (const run of runs) run.lessons = { ...run.lessons, [spending.agent]: lessons };
  if (runId && !spending.failure) for (const { counters } of runs) counters.steps += 1;
  const seq = draft.emit('model.finished', { ...spending, childRunId: runs[0]?.parentId ? runId : undefined });
  // A step of the main conversation belongs to its own run, even if that was stopped and another has begun.
  if (modelCall.historyLength !== undefined) Object.assign(draft.events.at(-1) ?? {}, { runId });
  return seq;
}

/** Makes a change, and stores with it the model calls that led to it. */
export function withCharges(draft: Draft, charges: Charge[], change: (draft: Draft) => void): void {
  const charged = charges.map((one) => ({ seq: charge(draft, one), modelCall: one.modelCall }));
  change(draft);
  for (const { seq, modelCall } of charged) logModelCall(draft, seq, modelCall);
}

/** Stores model calls that came to nothing, because their run was stopped. */
export function chargeInVain(draft: Draft, charges: Charge[]): void {
  const failure = 'The reply was no longer wanted.';
  withCharges(
    draft,
    charges.map((one) => ({ ...one, spending: { failure, ...one.spending } })),
    () => undefined,
  );
}

export const outOfTime = (limit: number): RunFailure =>
  new RunFailure('budget', `The run reached maxActiveTime (${limit / 1000} s).`);

/** Throws a `RunFailure` if another model call would start past a limit. The call that crosses one is let finish. */
export async function checkBudget(
  runtime: LoopRuntime,
  state: SessionState,
  run: RunRow | undefined,
  unrecorded: Charge[],
): Promise<void> {
  const { limits } = runtime.settings;
  const tokens = unrecorded.reduce((sum, { spending }) => sum + spending.inputTokens + spending.outputTokens, 0);
  const cost = unrecorded.reduce((sum, { spending }) => sum + spending.cost, 0);
  const check = (name: 'maxTokens' | 'maxCost' | 'tokensPerDay' | 'costPerDay', used: number): void => {
    if (used >= (limits[name] ?? Infinity))
      throw new RunFailure('budget', `The limit ${name} (${limits[name]}) is reached.`);
  };
  for (const { counters } of lineageOf(state, run)) {
    check('maxTokens', counters.inputTokens + counters.outputTokens + tokens);
    check('maxCost', counters.cost + cost);
    if (limits.maxActiveTime && counters.activeMs >= limits.maxActiveTime) throw outOfTime(limits.maxActiveTime);
  }
  if (!limits.tokensPerDay && !limits.costPerDay) return;
  const today = await runtime.store.sessions.dailyUsage(state.session.user, new Date().toISOString().slice(0, 10));
  check('tokensPerDay', today.tokens + tokens);
  check('costPerDay', today.cost + cost);
}
