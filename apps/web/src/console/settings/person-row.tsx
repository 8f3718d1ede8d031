import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Account, AccountChange, Invitation, Label } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { useAction } from '../../shared/use-action.js';
import { Badge } from '../parts/badge.js';
import { RolesField, rolesIn } from './roles-field.js';
import { Avatar } from '../parts/avatar.js';
import { ReasonField, WithReason } from '../parts/with-reason.js';

export const PEOPLE = ['people'];

const STATUSES: Record<Account['status'], Label> = {
  invited: ['Invited', 'info'],
  active: ['Active', 'good'],
  disabled: ['Disabled', 'neutral'],
};

export function PersonRow({
  account,
  onInvited,
}: {
  account: Account;
  onInvited: (link: Invitation) => void;
}): ReactNode {
  const { id, issuer, name, email, roles, status } = account;
  const { client, user } = useAccount();
  const queries = useQueryClient();
  const [draft, setDraft] = useState<string>();
  const [rolesWere, setRolesWere] = useState(roles);
  const [reason, setReason] = useState('');
  const change = useAction({
    mutationFn: (wanted: AccountChange) => client.users.change(id, wanted),
    onSuccess: () => {
      setDraft(undefined);
      setReason('');
    },
    onSettled: () => queries.invalidateQueries({ queryKey: PEOPLE }),
  });
  const invite = useAction({ mutationFn: () => client.users.inviteAgain(id), onSuccess: onInvited });
  const editRoles = (): void => {
    setRolesWere(roles);
    setDraft(roles.join(', '));
  };
  const isLocal = issuer === 'local';
  const isDisabled = status === 'disabled';
  return (
    <div className="record">
      <Avatar name={name} />
      <div>
        <p className="row">
          <bdi>{name}</bdi> <Badge label={STATUSES[status]} />
        </p>
        <p className="quiet">
          {[email !== name && email, roles.join(', ') || 'no role', !isLocal && 'roles come from the identity provider']
            .filter(Boolean)
            .join(' · ')}
        </p>
        <Problem error={change.error ?? invite.error} />
      </div>
      {draft === undefined ? (
        <fieldset className="row" disabled={change.isPending || invite.isPending}>
          {isLocal && <button onClick={editRoles}>Roles…</button>}
          {isLocal && !isDisabled && <button onClick={() => invite.mutate()}>New link</button>}
          {id !== user.id && (
            <WithReason
              label={isDisabled ? 'Enable' : 'Disable'}
              className={isDisabled ? undefined : 'danger'}
              warning={
                isDisabled
                  ? 'They can sign in again, and their keys work again.'
                  : 'They are signed out, their keys stop working, and their votes on open cards fall.'
              }
              isPending={change.isPending}
              onConfirm={(why, done) => change.mutate({ disabled: !isDisabled, reason: why }, done)}
            />
          )}
        </fieldset>
      ) : (
        <form
          className="fields"
          action={() => change.mutate({ roles: rolesIn(draft), rolesWere, reason: reason.trim() || undefined })}
        >
          <RolesField value={draft} onChange={setDraft} />
          <ReasonField value={reason} onChange={setReason} />
          <button disabled={change.isPending}>Save</button>
          <button type="button" className="plain" onClick={() => setDraft(undefined)}>
            Back
          </button>
        </form>
      )}
    </div>
  );
}
