import { Refusal, type User } from '@app/protocol';
import type { AlsoLoad, SessionRow, SessionState, Store, Visibility } from '@app/store';

export type View = 'staff' | 'customer';

type Owned = Pick<SessionRow, 'userId' | 'issuer'>;

export const isOperator = (user: User): boolean => user.roles.includes('operator');
export const isReviewer = (user: User): boolean => user.roles.includes('reviewer');
export const owns = (user: User, row: Owned): boolean => row.userId === user.id && row.issuer === user.issuer;

/** How this user sees a session or an approval, if at all. A reviewer is a customer like any other in a session of their own. */
export function viewOf(user: User, row: Owned & { hasCards?: boolean }): View | undefined {
  if (isOperator(user)) return 'staff';
  if (owns(user, row)) return 'customer';
  return isReviewer(user) && row.hasCards !== false ? 'staff' : undefined;
}

export function visibilityOf(user: User): Visibility & { viewer: User } {
  return { viewer: user, scope: isOperator(user) ? 'all' : isReviewer(user) ? 'reviewed' : 'own' };
}

export function requireRole(user: User, ...roles: string[]): void {
  if (roles.some((role) => user.roles.includes(role))) return;
  throw new Refusal('forbidden', `This takes the ${roles.join(' or ')} role.`);
}

/** What a user may not see does not exist for them. */
export function requireView(user: User, session: SessionRow | null | undefined): [SessionRow, View] {
  const view = session && viewOf(user, session);
  if (!session || !view) throw new Refusal('not_found', 'There is no such session.');
  return [session, view];
}

export async function loadVisible(store: Store, user: User, sessionId: string, also?: AlsoLoad): Promise<SessionState> {
  const state = await store.journal.load(sessionId, also);
  if (state && viewOf(user, state.session)) return state;
  throw new Refusal('not_found', 'There is no such session.');
}

/** For staff who name a user by id alone. Empty when no issuer has data under that id. */
export async function soleIssuerOf(store: Store, userId: string): Promise<string> {
  const issuers = await store.sessions.issuersOf(userId);
  if (issuers.length <= 1) return issuers[0] ?? '';
  throw new Refusal('invalid', `issuer: several have a user with this id. Name one of ${issuers.join(', ')}.`, {
    field: 'issuer',
  });
}
