import { isSameJson } from '@app/engine';
import { type EventData, personOf, type User } from '@app/protocol';
import type { AccountRow, Draft } from '@app/store';

/** Empty where the identity provider did it, or the first admin's link. */
interface Cause {
  by?: User;
  reason?: string;
}

export function about({ id, name, email }: AccountRow, by?: User): EventData<'account.link_made'> {
  return { account: { id, name, email }, by: by && personOf(by) };
}

const accessOf = ({ roles, disabled }: AccountRow): EventData<'account.changed'>['to'] => ({
  roles: roles.toSorted(),
  disabled,
});

/** Records a new account, or a change to what one may do. Anything else is no event. */
export function recordAccess(
  draft: Draft,
  before: AccountRow | undefined,
  after: AccountRow | undefined,
  { by, reason }: Cause = {},
): void {
  if (!after) return;
  const to = accessOf(after);
  if (!before) draft.emit('account.created', { ...about(after, by), roles: to.roles, reason });
  else if (!isSameJson(accessOf(before), to))
    draft.emit('account.changed', { ...about(after, by), from: accessOf(before), to, reason });
}
