import type { Draft, RunRow } from '@app/store';
import { backOff, type ProviderOutage } from '../models/retry.js';
import type { Step } from '../state/next-step.js';
import { askForPerson, RunFailure } from '../state/runs.js';
import { mainRun, openRun } from '../state/select.js';
import { tookEffect } from '../state/writes.js';
import { abandon } from './recover.js';
import type { Turn } from './turn.js';

const runIdOf = (step: Step): string => ('run' in step ? step.run.id : step.call.runId);

function giveUp(draft: Draft, step: Step, { message }: ProviderOutage, limit: number): void {
  const hasWritten =
    mainRun(draft)?.counters.hasWritten ?? draft.calls.some((call) => call.told !== 'nobody' && tookEffect(call));
  abandon(draft, step, new RunFailure('model_error', `${message} It was waited for ${limit / 1000} s.`));
  if (hasWritten)
    askForPerson(draft, 'run_failed', `A write ran, and the model was out of reach to tell the customer. ${message}`);
}

function delay(draft: Draft, run: RunRow, outage: ProviderOutage, deadline: number): void {
  const before = run.counters.delay;
  const waits = (before?.waits ?? 0) + 1;
  // A side call starts afresh each time, so only the run knows how long it has been failing.
  const wanted = outage.tries ? outage.until : Math.max(outage.until, Date.now() + backOff(waits + 3));
  const until = new Date(outage.isBrief ? wanted : Math.min(wanted, deadline)).toISOString();
  const isAnnounced = Boolean(before?.isAnnounced) || !outage.isBrief;
  run.counters.delay = { since: before?.since ?? draft.now, until, waits, isAnnounced, tries: outage.tries };
  if (isAnnounced && !before?.isAnnounced) draft.emit('run.delayed', { cause: outage.message });
}

/** Puts the step off until its provider may answer, or gives it up if the config's time has passed. */
export async function waitOut(turn: Turn, step: Step, outage: ProviderOutage): Promise<void> {
  const { settings, log } = turn.runtime;
  const limit = settings.provider.giveUpAfter;
  if (!outage.isBrief)
    log.warn({ sessionId: turn.state.session.id, cause: outage.message }, 'No model can be reached.');
  await turn.commit((draft) => {
    const run = openRun(draft, runIdOf(step));
    const isUnderWay = draft.calls.some(({ status }) => status === 'running');
    if (!run || isUnderWay) return abandon(draft, step, outage);
    run.announced = turn.announced.get(run.id) ?? run.announced;
    const deadline = Date.parse(run.counters.delay?.since ?? draft.now) + limit;
    if (!outage.isBrief && Date.parse(draft.now) >= deadline) giveUp(draft, step, outage, limit);
    else delay(draft, run, outage, deadline);
  });
}

/** After a step that went through. The next outage starts from nothing. */
export async function endDelay(turn: Turn, step: Step): Promise<void> {
  if (!openRun(turn.state, runIdOf(step))?.counters.delay) return;
  await turn.commit((draft) => {
    const run = openRun(draft, runIdOf(step));
    if (run?.counters.delay?.isAnnounced) draft.emit('run.resumed', {});
    delete run?.counters.delay;
  });
}
