import type { ApprovalRow } from '@app/store';
import { isSameJson } from '../digest.js';
import { type Terms, termsOf } from '../state/cards.js';
import type { Assessment } from './assess.js';
import { needsCard, satisfies } from './terms.js';

/** Why an approved call may not start yet, and the card that it needs. */
export interface Obstacle {
  terms: Terms;
  /** Whether the approval is void, rather than merely not the only one that is needed. */
  isStale: boolean;
}

function whatChanged(card: ApprovalRow, { args, preview }: Assessment): string | undefined {
  if (!isSameJson(args.json, card.arguments))
    return 'The tool would now get other arguments than those that were approved.';
  return isSameJson(preview?.facts ?? null, card.preview?.facts ?? null)
    ? undefined
    : 'The facts have changed since the last card.';
}

/** `cards` are all of the call's, and `card` is the one that was approved last. */
export function obstacleTo(card: ApprovalRow, cards: ApprovalRow[], assessment: Assessment): Obstacle | undefined {
  const { ruling, ruled } = assessment;
  const because = (terms: Terms, why: string): Terms => ({ ...terms, why: [why, terms.why].filter(Boolean).join(' ') });
  const change = whatChanged(card, assessment);
  if (change) return { terms: because(ruling.action === 'review' ? ruling : termsOf(card), change), isStale: true };
  if (card.kind === 'unknown_outcome') return undefined;

  // A doubt or a hold adds a reviewer to a confirmation. It does not take the customer's say away.
  const current = cards.filter((one) => !whatChanged(one, assessment));
  const unmet = [ruling, ruled].filter(needsCard).find((terms) => !current.some((one) => satisfies(one, terms)));
  if (!unmet) return undefined;
  const isStale = unmet.action === card.action;
  return {
    terms: because(
      unmet,
      isStale ? 'The policy now asks for more than the last card did.' : 'This is needed as well as the last approval.',
    ),
    isStale,
  };
}
