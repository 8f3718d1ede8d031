import type { Outcome } from '@app/protocol';
import type { CallResult, CallRow, Draft, Requirement } from '@app/store';
import {
  type ReviewContext,
  escalate,
  mayHaveTakenEffect,
  openApproval,
  requiredBy,
  resolveApproval,
  setRequired,
} from './approvals.js';
import { moveCall } from './moves.js';
import { allOf, because } from './requirements.js';
import { approvalOf } from './select.js';
import { notices } from './notices.js';
import { passOnWrites } from './writes.js';

const MAX_ATTEMPTS = 3;

export function settleCall(draft: Draft, call: CallRow, outcome: Outcome, result: CallResult): void {
  moveCall(call, 'settled');
  Object.assign(call, { outcome, result });
  delete call.deferral?.result;
  passOnWrites(draft, call);
  const approved = draft.approvals.find((approval) => approval.callId === call.id && approval.status === 'approved');
  if (approved) draft.emit('approval.executed', { approvalId: approved.id, callId: call.id, outcome });
}

/** Settles a call that never started. */
export function skipCall(draft: Draft, call: CallRow, outcome: Outcome, text: string, value?: unknown): void {
  draft.emit('call.skipped', { callId: call.id, tool: call.tool, agent: call.agent, outcome, output: text });
  settleCall(draft, call, outcome, { text, value });
}

export function markStarted(
  draft: Draft,
  call: CallRow,
  status: 'running' | 'delegated',
  effect: CallRow['effect'],
): void {
  moveCall(call, status);
  call.effect = effect;
  call.attempts += 1;
  if (call.kind !== 'tool') return;
  draft.emit('tool.started', {
    callId: call.id,
    tool: call.tool,
    arguments: call.arguments ?? {},
    attempt: call.attempts,
  });
}

/** Hands a write that may have happened to reviewers. To run it again takes all that it took before, and no less than one. */
export function askWhatHappened(draft: Draft, call: CallRow, why: string, fresh: ReviewContext = {}): void {
  const previous = approvalOf(draft, call);
  const facts = call.gated?.input.facts;
  const { preview, findings, schema, sources, earlier } = previous ?? {
    preview: facts == null ? null : { facts },
    findings: call.gated?.input.findings,
  };
  const anyReviewer: Requirement = { action: 'review', rule: call.verdict?.rule ?? null };
  const required = allOf([anyReviewer], requiredBy(draft, call));
  const requirement = { ...(required[0] ?? anyReviewer), expiresIn: undefined, why };
  const hadEscalated = draft.approvals.some(({ callId, escalation }) => callId === call.id && escalation?.done);
  setRequired(call, required);
  moveCall(call, 'unknown');
  const approval = openApproval(
    draft,
    'unknown_outcome',
    requirement,
    { preview, findings, schema, sources, earlier, ...fresh },
    call,
  );
  if (hadEscalated) escalate(approval);
}

const MAY_HAVE_RUN = 'The first attempt may have taken effect.';

/** Sends an approved call that has not started back to a person. Without a `reviewContext`, the new approval shows what the last did. */
export function askAgain(
  draft: Draft,
  call: CallRow,
  { requirement, isStale }: { requirement: Requirement; isStale: boolean },
  reviewContext?: ReviewContext,
): void {
  const approval = approvalOf(draft, call);
  if (!approval) throw new Error(`The card of ${call.id} is missing.`);
  if (isStale) resolveApproval(draft, approval, 'stale');
  const isRetry = mayHaveTakenEffect(call);
  if (isRetry && isStale) return askWhatHappened(draft, call, `${requirement.why} ${MAY_HAVE_RUN}`, reviewContext);
  moveCall(call, 'pending');
  const kind = call.kind === 'handoff' ? 'handoff' : 'tool';
  openApproval(
    draft,
    kind,
    isRetry ? because(requirement, MAY_HAVE_RUN) : requirement,
    reviewContext ?? approval,
    call,
  );
}

/** For a running call that did not return, or a deferred one whose time is up. What happens next depends on its effect. */
export function cutOff(draft: Draft, call: CallRow, why: string): void {
  // Its back end has said how the work ended, whatever became of `execute`.
  if (call.deferral?.result) return moveCall(call, 'deferred');
  const isOverdue = Boolean(call.deferral && call.deferral.expiresAt <= draft.now);
  const finished = { callId: call.id, tool: call.tool, problem: why };
  if (call.effect === 'write') {
    draft.emit('tool.finished', { ...finished, outcome: 'unknown' });
    askWhatHappened(draft, call, why);
  } else if (call.attempts < MAX_ATTEMPTS && !call.isCalledOff && !isOverdue) {
    moveCall(call, 'ready');
  } else {
    const mayHaveRun = call.effect !== 'read';
    const text = isOverdue ? notices.noResult(mayHaveRun) : notices.gaveUp(call.attempts, mayHaveRun);
    if (call.kind === 'tool') draft.emit('tool.finished', { ...finished, outcome: 'error', output: text });
    settleCall(draft, call, 'error', { text });
  }
}

const MAX_EVIDENCE_LENGTH = 10_000;

/** A write that we had stopped waiting for has ended after all. Whoever decides its approval should know how. */
export function attachEvidence(draft: Draft, id: string, returned: boolean, output: string): void {
  const approval = draft.approvals.findLast(({ callId, kind }) => callId === id && kind === 'unknown_outcome');
  if (approval) approval.evidence = { at: draft.now, returned, output: output.slice(0, MAX_EVIDENCE_LENGTH) };
}

/** Ends a running read without waiting for it, so that a tool which ignores its signal holds nothing up. */
export function stopRead(draft: Draft, call: CallRow): void {
  draft.emit('tool.finished', { callId: call.id, tool: call.tool, outcome: 'stopped', output: notices.stopped });
  settleCall(draft, call, 'stopped', { text: notices.stopped });
}

/** Makes sure that a call which is not running never starts. */
export function voidCall(draft: Draft, call: CallRow, outcome: Outcome, text: string, value?: unknown): void {
  if (call.attempts === 0) return skipCall(draft, call, outcome, text, value);
  // An earlier attempt may have taken effect, so "not run" would be a lie.
  if (mayHaveTakenEffect(call) && (call.effect === 'write' || outcome !== 'cancelled')) {
    const isDeclined = outcome === 'rejected' && approvalOf(draft, call)?.action === 'confirm';
    const why = isDeclined ? 'The customer declined the retry.' : `The retry did not start (${outcome}).`;
    return askWhatHappened(draft, call, `${why} ${MAY_HAVE_RUN}`);
  }
  settleCall(draft, call, 'error', { text: notices.gaveUp(call.attempts, call.effect !== 'read') });
}

export function markHandoffStale(draft: Draft, call: CallRow): void {
  const approval = approvalOf(draft, call);
  if (approval) resolveApproval(draft, approval, 'stale');
  skipCall(draft, call, 'stale', notices.staleHandoff);
  call.wakes = false;
}

/** Until the customer speaks again, the same call gets this answer and no new approval. */
export function rejectCall(draft: Draft, call: CallRow, text: string): void {
  voidCall(draft, call, 'rejected', text);
  if (call.outcome !== 'rejected') return;
  draft.session.rejections.push({ fingerprints: call.fingerprints, agent: call.agent, text, seq: draft.session.seq });
}
