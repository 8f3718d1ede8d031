import { randomUUID } from 'node:crypto';
import { asText, cleanText, type DeferredResult, Refusal } from '@app/protocol';
import type { CallRow, Draft } from '@app/store';
import { digestOf } from '../base/digest.js';
import { resolveApproval } from './approvals.js';
import { askWhatHappened, attachEvidence, cutOff, settleCall } from './calls.js';
import { moveCall } from './moves.js';
import { notices } from './notices.js';
import { markNeedsPerson } from './runs.js';
import { approvalOf } from './select.js';

/* A call whose tool only starts the work, and whose result the builder's back end sends. */

const MAX_RECEIPT_LENGTH = 2000;

function scheduleExpiry(draft: Draft, { id: callId, sessionId }: CallRow, startAfter: string): void {
  draft.jobs.push({ queue: 'timer', id: randomUUID(), data: { sessionId, callId }, startAfter });
}

/** For a running call whose `execute` has returned `receipt`. */
export function defer(draft: Draft, call: CallRow, receipt: unknown): void {
  if (!call.deferral) throw new Error(`${call.id} was not started as a deferred call.`);
  const { expiresAt, result } = call.deferral;
  moveCall(call, 'deferred');
  const output = cleanText(asText(receipt).slice(0, MAX_RECEIPT_LENGTH));
  draft.emit('tool.deferred', { callId: call.id, tool: call.tool, expiresAt, output });
  if (!result) scheduleExpiry(draft, call, expiresAt);
}

export function expire(draft: Draft, call: CallRow): void {
  if (call.status !== 'deferred' || !call.deferral || call.deferral.result) return;
  const { expiresAt } = call.deferral;
  // The database's clock is ahead of ours, or the timer is an earlier attempt's.
  if (expiresAt > draft.now)
    return scheduleExpiry(
      draft,
      call,
      new Date(Math.max(Date.parse(expiresAt), Date.parse(draft.now) + 1000)).toISOString(),
    );
  call.wakes = true;
  cutOff(draft, call, `Its result did not come by ${expiresAt}.`);
}

/** Why the call does not take this result as it stands. */
export function objectionToResult(
  { deferral, status, attempts }: CallRow,
  result: DeferredResult,
): Refusal | undefined {
  if (deferral?.isAnswered || deferral?.taken?.includes(digestOf(result)))
    return new Refusal('already_decided', 'This call has had its result.');
  if (!deferral || attempts === 0)
    return new Refusal('conflict', 'This call is not a deferred one, or has not started.');
  return status === 'settled' || status === 'withheld'
    ? new Refusal('conflict', 'This call no longer waits for a result.')
    : undefined;
}

/** Nothing but a person's decision ends a call whose outcome has been in doubt, so the result goes on a card for them. */
function showToReviewer(draft: Draft, call: CallRow, result: DeferredResult): void {
  const retry = approvalOf(draft, call);
  if (call.status === 'pending' && retry) resolveApproval(draft, retry, 'stale');
  if (call.status !== 'unknown') {
    const isUnderWay = call.status === 'running' || call.status === 'deferred';
    const why = isUnderWay
      ? 'An error came, which may be of either attempt.'
      : 'A result came while the retry was waiting.';
    if (isUnderWay) cutOff(draft, call, why);
    else askWhatHappened(draft, call, why);
  }
  draft.emit('call.answered_late', { callId: call.id, tool: call.tool, ...result });
  attachEvidence(draft, call.id, result.error === undefined, result.error ?? asText(result.output));
}

/** Only stores it. A worker takes it through the checks that any output meets. */
export function takeResult(draft: Draft, call: CallRow, result: DeferredResult): { isLate: boolean } {
  const { deferral } = call;
  const objection = objectionToResult(call, result);
  if (objection || !deferral) throw objection;
  deferral.taken = [...(deferral.taken ?? []), digestOf(result)];
  // That one attempt at a write failed does not say that the other did.
  const isPartial = result.error !== undefined && call.effect === 'write' && call.attempts > 1;
  if (!isPartial) deferral.isAnswered = true;
  if (isPartial || call.status === 'unknown' || call.status === 'pending') {
    showToReviewer(draft, call, result);
    return { isLate: true };
  }
  deferral.result = result;
  call.wakes = true;
  // It was due another attempt, which is now needless.
  if (call.status === 'ready') moveCall(call, 'deferred');
  return { isLate: false };
}

/** For a result that cannot be checked. Staff get it, and the model learns only how the call ended. */
export function endUnchecked(draft: Draft, call: CallRow, cause: string): void {
  const { output, error } = call.deferral?.result ?? {};
  const outcome = error === undefined ? 'output_blocked' : 'error';
  const problem = `Its result could not be checked. ${cause}`;
  draft.emit('tool.finished', { callId: call.id, tool: call.tool, outcome, output: error ?? output, problem });
  settleCall(draft, call, outcome, { text: notices.outputBlocked('it could not be checked.', error !== undefined) });
  if (call.effect !== 'read') markNeedsPerson(draft, 'check_failed', `${call.tool}: ${problem}`);
}
