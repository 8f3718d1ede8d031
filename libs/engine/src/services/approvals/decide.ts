import {
  type Decision,
  type User,
  asText,
  DECISIONS_BY_KIND,
  emailOf,
  hasVoted,
  isAssent,
  personOf,
} from '@app/protocol';
import { Refusal, whyNotDecider } from '@app/protocol';
import type { ApprovalRow, CallResult, CallRow, Draft } from '@app/store';
import { owns } from '../../base/access.js';
import { CAPABILITIES } from '../../features/capabilities.js';
import { rejectCall, settleCall, voidCall } from '../../state/calls.js';
import { resolveApproval } from '../../state/approvals.js';
import { moveCall } from '../../state/moves.js';
import { callById } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import { dropContent, releaseContent } from '../../state/withheld-content.js';

const invalid = (field: string, problem: string): Refusal => new Refusal('invalid', `${field}: ${problem}`, { field });

export function forbidding(user: User, approval: ApprovalRow): Refusal | undefined {
  const why = whyNotDecider(user, approval, owns(user, approval));
  return why ? new Refusal('forbidden', why) : undefined;
}

export function closed({ status }: ApprovalRow): Refusal | undefined {
  return status === 'pending' ? undefined : new Refusal('already_decided', `This card is already ${status}.`);
}

function misfit({ kind, action }: ApprovalRow, { decision, arguments: args, result }: Decision): Refusal | undefined {
  const fitting = action === 'confirm' ? ['approve', 'reject'] : DECISIONS_BY_KIND[kind];
  if (!fitting.includes(decision)) return invalid('decision', `this card takes ${fitting.join(', ')}.`);
  if (args && (decision !== 'approve' || (kind !== 'tool' && kind !== 'handoff'))) {
    return invalid('arguments', 'only the approval of a call can carry them.');
  }
  return decision === 'respond' && result === undefined ? invalid('result', 'respond needs one.') : undefined;
}

/** Why the decision cannot be taken on the approval as it stands. */
export function objectionTo(
  user: User,
  approval: ApprovalRow,
  decision: Decision,
  isEdit: boolean,
): Refusal | undefined {
  const objection = forbidding(user, approval) ?? misfit(approval, decision) ?? closed(approval);
  if (objection) return objection;
  if (decision.digest !== approval.digest)
    return new Refusal('digest_mismatch', 'The card has changed. Read it again.');
  if (isEdit && approval.action === 'confirm') return invalid('arguments', 'a confirmation cannot be edited.');
  const isRepeat = isAssent(decision.decision) && !isEdit && hasVoted(user, approval);
  return isRepeat
    ? new Refusal('already_decided', 'You have already approved this card. It needs another reviewer.')
    : undefined;
}

function mark(draft: Draft, call: CallRow, outcome: 'marked_done' | 'marked_failed', result: CallResult): void {
  draft.emit('call.marked', { callId: call.id, tool: call.tool, outcome, output: result.text });
  settleCall(draft, call, outcome, result);
}

function actOnCall(draft: Draft, approval: ApprovalRow, call: CallRow, { decision, reason, result }: Decision): void {
  call.wakes = true;
  switch (decision) {
    case 'approve':
    case 'retry':
      return moveCall(call, 'ready');
    case 'reject':
      return rejectCall(draft, call, notices.rejected(approval.action === 'confirm' ? 'customer' : 'reviewer', reason));
    case 'respond':
      return voidCall(draft, call, 'answered', asText(result), result);
    case 'mark_done':
      return mark(draft, call, 'marked_done', { text: notices.markedDone(asText(result)), value: result ?? null });
    case 'mark_failed':
      return mark(draft, call, 'marked_failed', { text: notices.markedFailed(reason) });
  }
}

const STATUS_AFTER = {
  approve: 'approved',
  retry: 'approved',
  reject: 'rejected',
  respond: 'answered',
  mark_done: 'answered',
  mark_failed: 'answered',
} as const;

/** Records a vote that nothing speaks against and, if it settles the approval, acts on it. */
export function castVote(draft: Draft, approval: ApprovalRow, user: User, decision: Decision, via?: string): void {
  const by = personOf(user);
  const { decision: name, reason, note, result } = decision;
  const vote = { by, via, decision: name, digest: approval.digest, reason, note, result };
  approval.votes.push({ ...vote, email: emailOf(user), keyId: user.keyId, at: draft.now });
  approval.claim = null;
  draft.emit('approval.voted', { approvalId: approval.id, callId: approval.callId ?? undefined, ...vote });
  if (isAssent(name) && approval.votes.length < approval.approvals) return;

  resolveApproval(draft, approval, STATUS_AFTER[name], by);
  if (name === 'approve' && !approval.callId)
    for (const capability of CAPABILITIES) capability.onApproved?.(draft, approval, by);
  if (approval.kind === 'sample' || approval.kind === 'lesson') return;
  if (approval.kind === 'content') {
    return name === 'approve'
      ? releaseContent(draft, approval)
      : dropContent(draft, approval, reason ?? 'a reviewer held it back.');
  }
  const call = callById(draft, approval.callId);
  if (!call) throw new Error(`The call of ${approval.id} is missing.`);
  actOnCall(draft, approval, call, decision);
}
