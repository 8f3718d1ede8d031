import type { Person } from '@app/protocol';
import type { ApprovalRow, Draft } from '@app/store';
import { voidCall } from './calls.js';
import { resolveCard } from './cards.js';
import { callById } from './select.js';
import { dropContent } from './withheld-content.js';

/** An unknown outcome and a sample are about what has already happened, which nobody can take back. */
export function isWithdrawable({ status, kind, execution }: ApprovalRow): boolean {
  // An approved call may wait for its server for days.
  const isOpen = status === 'pending' || (status === 'approved' && execution.waitsFor !== undefined);
  return isOpen && kind !== 'unknown_outcome' && kind !== 'sample';
}

export function withdrawCard(draft: Draft, card: ApprovalRow, text: string, by?: Person): void {
  if (card.status === 'pending') resolveCard(draft, card, 'withdrawn', by);
  if (card.kind === 'content') return dropContent(draft, card, 'it was not reviewed.');
  const call = callById(draft, card.callId);
  if (call && ['pending', 'waiting'].includes(call.status)) voidCall(draft, call, 'withdrawn', text);
}
