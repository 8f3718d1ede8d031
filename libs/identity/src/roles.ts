import type { Settings } from '@app/config';
import { requireRole } from '@app/engine';
import type { Roles, User } from '@app/protocol';

const BUILT_IN = {
  reviewer: 'Decides cards',
  operator: 'Follows sessions, takes them over, and holds tools',
  admin: 'Manages people and keys',
  service: 'For your back end: starts sessions for customers, sends signals, and gives deferred calls their results',
  metrics: 'Reads /metrics, and nothing else',
};

/** A condition may also read a role that is not among these. */
export function knownRoles(user: User, { policy, learning }: Settings): Roles {
  requireRole(user, 'admin');
  const known = new Map(Object.entries(BUILT_IN));
  const uses = [
    ...policy.map(({ name, roles = [], escalate }) => ({
      what: `the rule “${name}”`,
      roles: [...roles, ...(escalate?.roles ?? [])],
    })),
    { what: 'new lessons', roles: learning?.roles ?? [] },
  ];
  for (const { what, roles } of uses)
    for (const role of roles) if (!known.has(role)) known.set(role, `With reviewer, decides the cards of ${what}`);
  return { items: [...known].map(([name, about]) => ({ name, about })) };
}
