import type { Delay, Draft, SessionState } from '@app/store';
import { backOff, type ProviderOutage } from '../models/retry.js';
import type { Waiter } from '../state/delays.js';
import type { LoopStep } from '../state/next-step.js';
import { markNeedsPerson, RunFailure } from '../state/runs.js';
import { callById, isUntold, mainRun, openRun } from '../state/select.js';
import { tookEffect } from '../state/writes.js';
import { abandon } from './recover.js';
import type { JobLease } from './job-lease.js';

/** However long a provider asks us to wait, a deploy may bring another. */
const LOOK_AGAIN_MS = 60_000;

const runIdOf = (step: LoopStep): string => ('run' in step ? step.run.id : step.call.runId);

function waiterOf(state: SessionState, step: LoopStep): Waiter | undefined {
  const call = 'call' in step ? callById(state, step.call.id) : undefined;
  return openRun(state, runIdOf(step))?.counters ?? call?.gated ?? undefined;
}

function giveUp(draft: Draft, step: LoopStep, { message }: ProviderOutage, limit: number): void {
  const hasWritten =
    mainRun(draft)?.counters.hasWritten ?? draft.calls.some((call) => isUntold(call) && tookEffect(call));
  abandon(draft, step, new RunFailure('model_error', `No model could be reached for ${limit / 1000} s. ${message}`));
  if (hasWritten)
    markNeedsPerson(
      draft,
      'run_failed',
      `A write ran, and the model was out of reach to tell the customer. ${message}`,
    );
}

function nextDelay(draft: Draft, before: Delay | undefined, outage: ProviderOutage, deadline: number): Delay {
  const waits = (before?.waits ?? 0) + 1;
  // A side call starts afresh each time, so only the run knows how long it has been failing, or was asked to wait.
  const wanted = outage.tries
    ? Math.min(outage.until, Date.now() + LOOK_AGAIN_MS)
    : Math.max(outage.until, Date.now() + backOff(waits + 3));
  const until = new Date(outage.isBrief ? wanted : Math.min(wanted, deadline)).toISOString();
  // One last attempt is made at the deadline, unless the provider has asked us not to.
  for (const model of outage.isBrief ? [] : (outage.tries?.models ?? []))
    if (model.notBefore && !model.isAsked) model.notBefore = Math.min(model.notBefore, deadline);
  return { isAnnounced: false, since: draft.now, ...before, until, waits, tries: outage.tries };
}

/** Puts the step off until its provider may answer, or gives it up if the config's time has passed. */
export async function waitOut(lease: JobLease, step: LoopStep, outage: ProviderOutage): Promise<void> {
  const { settings, log } = lease.runtime;
  const limit = settings.provider.giveUpAfter;
  if (!outage.isBrief)
    log.warn({ sessionId: lease.state.session.id, cause: outage.message }, 'No model can be reached.');
  await lease.commit((draft) => {
    const [run, waiter] = [openRun(draft, runIdOf(step)), waiterOf(draft, step)];
    if (!waiter || draft.calls.some(({ status }) => status === 'running')) return abandon(draft, step, outage);
    const deadline = Date.parse(waiter.delay?.since ?? draft.now) + limit;
    if (!outage.isBrief && Date.parse(draft.now) >= deadline) return giveUp(draft, step, outage, limit);
    const delay = (waiter.delay = nextDelay(draft, waiter.delay, outage, deadline));
    if (!run) return;
    run.announced = lease.announced.get(run.id) ?? run.announced;
    delay.reply = step.name === 'model' ? lease.replies.get(run.id) : undefined;
    if (delay.isAnnounced || outage.isBrief) return;
    delay.isAnnounced = true;
    draft.emit('run.delayed', { cause: outage.message });
  });
}

/** After a step that went through. The next outage starts from nothing. */
export async function endDelay(lease: JobLease, step: LoopStep): Promise<void> {
  // An inner run may have ended with this step, and the chat still has to be told.
  const inner = 'run' in step && openRun(lease.state, step.run.parentId) ? step.run.counters : undefined;
  const { delay } = waiterOf(lease.state, step) ?? inner ?? {};
  if (!delay) return;
  await lease.commit((draft) => {
    if (delay.isAnnounced && mainRun(draft)) draft.emit('run.resumed', {});
    delete waiterOf(draft, step)?.delay;
  });
}
