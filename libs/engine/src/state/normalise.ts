import { randomUUID } from 'node:crypto';
import type { EventType, FailureCode, Person, SessionEvent, SessionStatus } from '@app/protocol';
import type { Draft, SessionState } from '@app/store';
import { executionOf } from './approvals.js';
import { markHandoffStale } from './calls.js';
import { wakeTimeOf } from './delays.js';
import { readyForModel } from './history.js';
import { moveRun } from './moves.js';
import { nextStep } from './next-step.js';
import { cancelRun, completeRun, markNeedsPerson, startMainRun } from './runs.js';
import { batchOf, callById, hasNews, isBusy, isMain, isReadyHandoff, lateOutcomes, mainRun } from './select.js';
import { openApprovals, openRuns, shouldStopWaiting } from './select.js';
import { markStaffWait } from './staff-wait.js';
import { endOrphanedWorkflows } from './workflow-endings.js';

export interface Conventions {
  /** The name that an agent has today, given one that may be from before a rename. */
  currentName(agent: string): string;
  askForPersonOnFailure: readonly FailureCode[];
  hasAdvisor: boolean;
}

/**
 * Ends every transaction. It takes each transition that follows from the rows alone, so no caller can leave a session
 * with work and no job, or with a status that its rows contradict.
 */
export function normalise(draft: Draft, conventions: Conventions): void {
  flagFailures(draft, conventions);
  const { operator } = draft.session;
  if (operator) keepQuiet(draft, operator);
  endOrphanedWorkflows(draft, (agent) => conventions.currentName(agent));
  dropStaleHandoffs(draft, conventions);
  if (!operator) moveRunsOn(draft);
  markWaiting(draft);
  showExecutions(draft);
  markUnread(draft);
  markStaffWait(draft);
  if (conventions.hasAdvisor) askForAdvice(draft);
  schedule(draft);
}

function flagFailures(draft: Draft, { askForPersonOnFailure }: Conventions): void {
  const failure = draft.events.find((event) => event.type === 'run.failed')?.data;
  if (failure?.code === 'goal_check') markNeedsPerson(draft, 'check_failed', failure.message);
  else if (failure && askForPersonOnFailure.includes(failure.code))
    markNeedsPerson(draft, 'run_failed', failure.message);
}

function dropStaleHandoffs(draft: Draft, conventions: Conventions): void {
  const active = conventions.currentName(draft.session.agent);
  for (const call of draft.calls) {
    const isOpen = call.kind === 'handoff' && call.told === 'provisional' && ['pending', 'ready'].includes(call.status);
    if (isOpen && conventions.currentName(call.agent) !== active) markHandoffStale(draft, call);
  }
}

/** A release starts only the calls that were held. What settles during a takeover waits for the customer's next message. */
function keepQuiet(draft: Draft, operator: Person): void {
  for (const run of openRuns(draft).toReversed()) {
    if (batchOf(draft, run).every(({ status }) => status === 'settled')) cancelRun(draft, run, operator);
  }
  for (const call of lateOutcomes(draft)) call.wakes = false;
}

function moveRunsOn(draft: Draft): void {
  for (const run of openRuns(draft)) {
    if (run.reply?.plain && batchOf(draft, run).every(({ status }) => status === 'settled')) readyForModel(draft, run);
  }
  const run = mainRun(draft);
  if (run && !isBusy(draft, run) && shouldStopWaiting(draft) && !batchOf(draft, run).some(isReadyHandoff)) {
    completeRun(draft, run);
  }
  if (mainRun(draft) || !hasNews(draft)) return;
  startMainRun(draft);
  // A run that stopped waiting gave no answer, so it is for this one to tell of its writes.
  const next = mainRun(draft);
  if (next && run?.counters.hasWritten) next.counters.hasWritten = true;
}

function markWaiting(draft: Draft): void {
  // A client takes an approval's closing for the end of the wait, so it is told when another approval has taken its place.
  const has = (wanted: EventType): boolean => draft.events.some(({ type }) => type === wanted);
  const isReplaced = has('approval.resolved') && has('approval.requested');
  for (const run of openRuns(draft)) {
    const status = isBusy(draft, run) ? 'running' : 'waiting';
    if (status !== run.status) moveRun(run, status);
    else if (!isReplaced) continue;
    if (status === 'waiting' && isMain(run)) draft.emit('run.waiting', {});
  }
}

function showExecutions(draft: Draft): void {
  for (const approval of draft.approvals) {
    const call = callById(draft, approval.callId);
    if (call && approval.status !== 'stale') approval.execution = executionOf(call);
  }
}

function markUnread({ session, events, approvals }: Draft): void {
  const isForCustomer = ({ type, data }: SessionEvent): boolean =>
    type === 'approval.requested'
      ? approvals.some(({ id, action }) => id === data.approvalId && action === 'confirm')
      : type === 'message.assistant' || type === 'message.operator';
  const latest = events.findLast(isForCustomer);
  if (latest) session.unreadSeq = latest.seq;
}

function askForAdvice({ events, approvals, jobs }: Draft): void {
  for (const { id: approvalId, sessionId, status, action, kind } of approvals) {
    if (status !== 'pending' || action !== 'review' || (kind !== 'tool' && kind !== 'handoff')) continue;
    const isNew = ({ type, data }: SessionEvent): boolean =>
      (type === 'approval.requested' || type === 'approval.edited') && data.approvalId === approvalId;
    if (events.some(isNew)) jobs.push({ queue: 'advice', id: randomUUID(), data: { sessionId, approvalId } });
  }
}

function statusOf(draft: Draft, isRunning: boolean): SessionStatus {
  if (draft.session.operator) return 'human';
  if (isRunning) return 'running';
  const hasWaitingCall = draft.calls.some(({ status }) => status === 'waiting' || status === 'deferred');
  return openApprovals(draft).length > 0 || hasWaitingCall ? 'waiting' : 'idle';
}

function schedule(draft: Draft): void {
  const { session } = draft;
  const isDue = hasWork(draft);
  const wakeTime = session.operator ? undefined : wakeTimeOf(draft);
  session.status = statusOf(draft, isDue || wakeTime !== undefined);
  // A job that was queued while nothing was due is for later, and what is due now must not wait for it.
  const hasFittingJob =
    session.jobId !== null && (session.jobId !== draft.base.session.jobId || isDue === hasWork(draft.base));
  if (!isDue && !wakeTime) session.jobId = null;
  else if (!hasFittingJob) queueAdvance(draft, isDue ? undefined : wakeTime);
}

const hasWork = (state: SessionState): boolean =>
  nextStep(state) !== undefined || state.calls.some(({ status }) => status === 'running');

/** Gives the session to a new job. */
export function queueAdvance({ session, jobs }: Draft, startAfter?: string): void {
  const jobId = randomUUID();
  Object.assign(session, { jobId, epoch: 0, epochCommits: 0, crashes: 0 });
  jobs.push({ queue: 'advance', id: jobId, data: { sessionId: session.id }, startAfter });
}
