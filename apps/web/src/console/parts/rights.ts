import { type Approval, hasVoted, type User, whyNotDecider } from '@app/protocol';

/* These only choose what to offer. The server decides what is allowed. */

export const isReviewer = ({ roles }: User): boolean => roles.includes('reviewer');
export const isOperator = ({ roles }: User): boolean => roles.includes('operator');
export const isAdmin = ({ roles }: User): boolean => roles.includes('admin');
export const hasAccount = ({ issuer }: User): boolean => issuer === 'local' || issuer.startsWith('oidc:');
export const seesCards = (user: User): boolean => isReviewer(user) || isOperator(user);

export function whyNotMine(user: User, card: Approval): string | undefined {
  return whyNotDecider(user, card, card.userId === user.id);
}

export function wantsDecisionFrom(user: User, card: Approval): boolean {
  return card.status === 'pending' && !whyNotMine(user, card) && !hasVoted(user, card);
}
