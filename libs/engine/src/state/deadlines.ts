import type { ApprovalRow, Draft } from '@app/store';
import { voidCall } from './calls.js';
import { escalate, resolveCard } from './cards.js';
import { callById } from './select.js';
import { told } from './told.js';

/** Does what the clock says. Every decision calls this first, so a late timer changes nothing. */
export function applyDeadlines(draft: Draft, card: ApprovalRow): void {
  if (card.status !== 'pending') return;
  const { escalation, expiresAt } = card;
  if (expiresAt && expiresAt <= draft.now) {
    resolveCard(draft, card, 'expired');
    const call = callById(draft, card.callId);
    if (call) voidCall(draft, call, 'expired', told.expired);
  } else if (escalation && !escalation.done && escalation.at <= draft.now) {
    escalate(card);
    draft.emit('approval.escalated', {
      approvalId: card.id,
      callId: card.callId ?? undefined,
      roles: escalation.roles,
    });
  }
}
