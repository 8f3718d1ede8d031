import { randomUUID } from 'node:crypto';
import { asText, cleanText, type DeferredResult, Refusal } from '@app/protocol';
import type { CallRow, Draft } from '@app/store';
import { attachEvidence, cutOff, settleCall } from './calls.js';
import { moveCall } from './moves.js';
import { notices } from './notices.js';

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

/** Why the call takes no result as it stands. */
export function objectionToResult({ deferral, status, attempts }: CallRow): Refusal | undefined {
  if (deferral?.isAnswered) return new Refusal('already_decided', 'This call has had its result.');
  if (!deferral || attempts === 0)
    return new Refusal('conflict', 'This call is not a deferred one, or has not started.');
  if (['running', 'deferred', 'ready', 'unknown'].includes(status)) return undefined;
  return new Refusal('conflict', 'This call no longer waits for a result.');
}

/** Only stores it. A worker takes it through the checks that any output meets. */
export function takeResult(draft: Draft, call: CallRow, result: DeferredResult): { isLate: boolean } {
  const objection = objectionToResult(call);
  if (objection || !call.deferral) throw objection;
  call.deferral.isAnswered = true;
  // Nothing but a person's decision closes the card of an unknown outcome.
  if (call.status === 'unknown') {
    attachEvidence(draft, call.id, result.error === undefined, result.error ?? asText(result.output));
    return { isLate: true };
  }
  call.deferral.result = result;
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
}
