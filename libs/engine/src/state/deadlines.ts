import type { ApprovalRow, Draft } from '@app/store';
import { voidCall } from './calls.js';
import { escalate, resolveApproval } from './approvals.js';
import { callById } from './select.js';
import { notices } from './notices.js';

/** Does what the clock says. Every decision calls this first, so a late timer changes nothing. */
export function applyDeadlines(draft: Draft, approval: ApprovalRow): void {
  if (approval.status !== 'pending') return;
  const { escalation, expiresAt } = approval;
  if (expiresAt && expiresAt <= draft.now) {
    resolveApproval(draft, approval, 'expired');
    const call = callById(draft, approval.callId);
    if (call) voidCall(draft, call, 'expired', notices.expired);
  } else if (escalation && !escalation.done && escalation.at <= draft.now) {
    escalate(approval);
    draft.emit('approval.escalated', {
      approvalId: approval.id,
      callId: approval.callId ?? undefined,
      roles: escalation.roles,
    });
  }
}
