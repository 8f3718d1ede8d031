import { type Approval, isSamePerson, type User } from '@app/protocol';
import { claimantOf } from '../parts/claims.js';
import { wantsDecisionFrom } from '../parts/rights.js';
import { byUrgency } from './urgency.js';

/** The cards that are this reviewer's to take, in the queue's order, on either side of where `card` stands or stood. */
export function cardsAround(card: Approval, shown: Approval[], user: User): { before: Approval[]; after: Approval[] } {
  const isFree = (other: Approval): boolean =>
    other.id !== card.id && wantsDecisionFrom(user, other) && isSamePerson(claimantOf(other, Date.now()) ?? user, user);
  const ordered = byUrgency([...shown.filter(isFree), card].toSorted((one, other) => (one.id < other.id ? -1 : 1)));
  const place = ordered.indexOf(card);
  return { before: ordered.slice(0, place), after: ordered.slice(place + 1) };
}
