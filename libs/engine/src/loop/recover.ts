import type { Draft } from '@app/store';
import { requiredBy } from '../state/approvals.js';
import { askAgain, cutOff, voidCall } from '../state/calls.js';
import { endUnchecked } from '../state/deferrals.js';
import { type LoopStep, nextStep } from '../state/next-step.js';
import { notices } from '../state/notices.js';
import { activate, failRun, RunFailure } from '../state/runs.js';
import { approvalOf, callById, hasResult, openRun } from '../state/select.js';
import type { JobLease } from './job-lease.js';

const MAX_CRASHES = 5;

function cutOffRunningCalls(draft: Draft, why: string): void {
  for (const call of draft.calls) if (call.status === 'running') cutOff(draft, call, why);
}

/** Gives up on a step in such a way that it is not chosen again. */
export function abandon(draft: Draft, step: LoopStep, failure: RunFailure): void {
  cutOffRunningCalls(draft, `Its step failed: ${failure.message}`);
  const call = 'call' in step ? callById(draft, step.call.id) : undefined;
  const run = openRun(draft, 'run' in step ? step.run.id : step.call.runId);
  const approval = call?.status === 'ready' && call.attempts === 0 ? approvalOf(draft, call) : undefined;
  const requirement = call && approval && requiredBy(draft, call).find(({ action }) => action === approval.action);
  if (call && requirement) {
    // The cause may pass, and a person's approval is not to be thrown away for it.
    const why = `It was approved, but could not start: ${failure.message}`;
    return askAgain(draft, call, { requirement: { ...requirement, why }, isStale: true });
  }
  if (call?.status === 'ready' || call?.status === 'proposed') voidCall(draft, call, 'cancelled', notices.cancelled);
  if (call && hasResult(call)) endUnchecked(draft, call, failure.message);
  if (run) failRun(draft, run, failure);
}

export function needsRecovery({ job, state, runtime }: JobLease): boolean {
  const isOrphaned = state.calls.some(({ status }) => status === 'running');
  return job.attempt > 0 || isOrphaned || !runtime.graph.agents.has(state.session.agent);
}

/** Picks a session up after a crash, or after a deploy that renamed or removed its agent. */
export function recover(lease: JobLease): Promise<void> {
  const { graph } = lease.runtime;
  return lease.commit((draft) => {
    const { session } = draft;
    session.crashes = draft.base.session.crashes + 1;
    cutOffRunningCalls(draft, 'The server stopped while the tool was running.');

    const successor = graph.agent(session.agent);
    const entry = graph.entryOf(session);
    if (!successor) draft.emit('handoff', { from: session.agent, to: entry.name });
    if (successor?.name !== session.agent) activate(draft, (successor ?? entry).name);

    const step = session.crashes > MAX_CRASHES ? nextStep(draft) : undefined;
    if (!step) return;
    abandon(
      draft,
      step,
      new RunFailure('internal', `The step "${step.name}" was cut off ${session.crashes} times in a row.`),
    );
    session.crashes = 0;
  });
}
