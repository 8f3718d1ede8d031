import type { Person } from '@app/protocol';
import type { ApprovalRow, Draft } from '@app/store';
import { voidCall } from './calls.js';
import { resolveApproval } from './approvals.js';
import { callById } from './select.js';
import { dropContent } from './withheld-content.js';

/** An unknown outcome and a sample are about what has already happened, which nobody can take back. */
export function isWithdrawable({ status, kind, execution }: ApprovalRow): boolean {
  // An approved call may wait for its server for days.
  const isOpen = status === 'pending' || (status === 'approved' && execution.waitsFor === 'server');
  return isOpen && kind !== 'unknown_outcome' && kind !== 'sample';
}

export function withdrawApproval(draft: Draft, approval: ApprovalRow, text: string, by?: Person): void {
  if (approval.status === 'pending') resolveApproval(draft, approval, 'withdrawn', by);
  if (approval.kind === 'content') return dropContent(draft, approval, 'it was not reviewed.');
  const call = callById(draft, approval.callId);
  if (call && ['pending', 'waiting'].includes(call.status)) voidCall(draft, call, 'withdrawn', text);
}
