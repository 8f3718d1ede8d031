import { useQueryClient } from '@tanstack/react-query';
import { UserPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Invitation } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { BASE_URL } from '../../shared/base.js';
import { EmailField } from '../parts/email-field.js';
import { PagedRows } from '../../shared/paged.js';
import { useSite } from '../../shared/site.js';
import { Empty, Problem } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useAction } from '../../shared/use-action.js';
import { formErrors } from '../parts/form-errors.js';
import { PEOPLE, PersonRow } from './person-row.js';
import { RolesField, rolesIn } from './roles-field.js';
import { ShownOnce } from './shown-once.js';

function Invite({ onInvited }: { onInvited: (invitation: Invitation) => void }): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const [email, setEmail] = useState('');
  const [roles, setRoles] = useState('reviewer');
  const invite = useAction({
    mutationFn: () => client.users.invite({ email, roles: rolesIn(roles) }),
    onSuccess: (invitation) => {
      setEmail('');
      onInvited(invitation);
    },
    // After a lost reply, the account is there although the request seemed to fail.
    onSettled: () => queries.invalidateQueries({ queryKey: PEOPLE }),
  });
  const errors = formErrors(invite.error, 'email', 'roles');
  return (
    <form className="panel stack" action={() => invite.mutate()}>
      <div className="fields">
        <EmailField required value={email} problem={errors.of('email')} onChange={setEmail} />
        <RolesField value={roles} problem={errors.of('roles')} onChange={setRoles} />
        <button className="primary" disabled={invite.isPending}>
          <UserPlus /> Invite
        </button>
      </div>
      <Problem error={errors.rest} />
    </form>
  );
}

export function People(): ReactNode {
  const { client } = useAccount();
  const { accounts } = useSite().signIn;
  const [invitation, setInvitation] = useState<Invitation>();
  return (
    <>
      {accounts && <Invite onInvited={setInvitation} />}
      {invitation && (
        <ShownOnce key={invitation.path} secret={BASE_URL + invitation.path}>
          {invitation.isMailed
            ? `A mail to ${invitation.account.email} is queued. You can also send them this link`
            : `Send this link to ${invitation.account.email}`}
          . It works once, and expires <Time at={invitation.expiresAt} />.
        </ShownOnce>
      )}
      <PagedRows
        queryKey={PEOPLE}
        read={(page) => client.users.list(page)}
        empty={<Empty title="Nobody has an account yet" />}
      >
        {(account) => <PersonRow account={account} onInvited={setInvitation} />}
      </PagedRows>
    </>
  );
}
