import type { Approval } from '@app/protocol';

function rankOf({ kind, action, escalation }: Approval): number {
  if (kind === 'unknown_outcome') return 0;
  if (kind === 'sample' || kind === 'lesson') return 4;
  if (action === 'confirm') return 3;
  return escalation?.done ? 1 : 2;
}

/**
 * Unknown outcomes, escalated cards, other reviews, and then what nobody waits for staff to do. Within each, the nearest
 * deadline comes first, and cards without one keep the order in which they came.
 */
export function byUrgency(cards: Approval[]): Approval[] {
  return cards
    .map((card) => ({ card, rank: rankOf(card), due: card.expiresAt ? Date.parse(card.expiresAt) : Number.MAX_VALUE }))
    .sort((one, other) => one.rank - other.rank || one.due - other.due)
    .map(({ card }) => card);
}
