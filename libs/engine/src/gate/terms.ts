import type { ApprovalRow } from '@app/store';
import type { Terms } from '../state/cards.js';

/* How one demand for a decision compares with another. An empty list of roles means any reviewer. */

export type Ruling = Terms | { action: 'allow' | 'deny'; rule: string | null; why?: string; sample?: number };

export const needsCard = (ruling: Ruling): ruling is Terms => ruling.action === 'review' || ruling.action === 'confirm';

/** Raises anything short of a denial to a review, and keeps the terms of one that already is. */
export function atLeastReview(ruling: Ruling, why: string): Ruling {
  if (ruling.action === 'deny') return ruling;
  if (ruling.action === 'review') return { ...ruling, why: [ruling.why, why].filter(Boolean).join(' ') };
  return { action: 'review', rule: ruling.rule, why };
}

/** A review under the first one's name that asks as much as both. Where no role is on both lists, the second's count. */
export function strictestOf(first: Terms, second: Terms): Terms {
  const [own = [], other = []] = [first.roles, second.roles];
  const shared = own.filter((role) => other.includes(role));
  return {
    ...first,
    roles: shared.length > 0 ? shared : other.length > 0 ? other : own,
    approvals: Math.max(first.approvals ?? 1, second.approvals ?? 1),
    expiresIn: first.expiresIn ?? second.expiresIn,
    escalate: other.length > 0 ? second.escalate : first.escalate,
  };
}

/** Whether those who approved this card could also have approved one on these terms. */
export function satisfies(card: ApprovalRow, { action, roles = [], approvals = 1, escalate }: Terms): boolean {
  const accepted = [...roles, ...(card.escalation?.done ? (escalate?.roles ?? []) : [])];
  const hasRoles = roles.length === 0 || (card.roles.length > 0 && card.roles.every((role) => accepted.includes(role)));
  return card.status === 'approved' && card.action === action && card.approvals >= approvals && hasRoles;
}
