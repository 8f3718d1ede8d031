import { useQueryClient } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { newClientId } from '@app/client';
import type { ApiKey, Label } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Field } from '../../shared/field.js';
import { PagedRows } from '../../shared/paged.js';
import { Empty, Problem } from '../../shared/states.js';
import { Time, useNow } from '../../shared/time.js';
import { useAction } from '../../shared/use-action.js';
import { Badge } from '../parts/badge.js';
import { rangeOf } from '../parts/days.js';
import { formErrors } from '../parts/form-errors.js';
import { WithReason } from '../parts/with-reason.js';
import { RolesField, rolesIn } from './roles-field.js';
import { ShownOnce } from './shown-once.js';

const queryKey = ['keys'];

const STATUSES: Record<ApiKey['status'], Label> = {
  active: ['Active', 'good'],
  suspended: ['Not working: its maker is disabled or no longer an admin', 'warn'],
  expired: ['Expired', 'neutral'],
  revoked: ['Revoked', 'neutral'],
};

function NewKey(): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const [label, setLabel] = useState('');
  const [roles, setRoles] = useState('');
  const [lastDay, setLastDay] = useState('');
  const [clientId, setClientId] = useState(newClientId);
  const make = useAction({
    mutationFn: () =>
      client.keys.create({ label, roles: rolesIn(roles), expiresAt: rangeOf('', lastDay).to, clientId }),
    onSuccess: () => {
      setLabel('');
      setClientId(newClientId());
      return queries.invalidateQueries({ queryKey });
    },
  });
  const errors = formErrors(make.error, 'label', 'roles', 'expiresAt');
  return (
    <>
      <form className="panel stack" action={() => make.mutate()}>
        <div className="fields">
          <Field
            label="Label"
            required
            maxLength={100}
            value={label}
            problem={errors.of('label')}
            onChange={setLabel}
          />
          <RolesField value={roles} problem={errors.of('roles')} onChange={setRoles} />
          <Field
            label="Last day, if any"
            type="date"
            value={lastDay}
            problem={errors.of('expiresAt')}
            onChange={setLastDay}
          />
          <button className="primary" disabled={make.isPending}>
            <Plus /> Make a key
          </button>
        </div>
        <Problem error={errors.rest} />
      </form>
      {make.data && <ShownOnce secret={make.data.key}>This is the key “{make.data.label}”.</ShownOnce>}
    </>
  );
}

function KeyRow({
  apiKey: { id, label, roles, by, createdAt, expiresAt, status: read },
}: {
  apiKey: ApiKey;
}): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const now = useNow();
  const revoke = useAction({
    mutationFn: (reason: string | undefined) => client.keys.revoke(id, { reason }),
    onSuccess: () => queries.invalidateQueries({ queryKey }),
  });
  const status = read !== 'revoked' && expiresAt && Date.parse(expiresAt) < now ? 'expired' : read;
  const hasEnded = status === 'revoked' || status === 'expired';
  return (
    <div className="record">
      <div>
        <p className="row">
          <bdi>{label}</bdi> <Badge label={STATUSES[status]} />
        </p>
        <p className="quiet">
          {roles.join(', ') || 'no role'} · made by <bdi>{by.name}</bdi> <Time at={createdAt} />
          {!hasEnded && expiresAt && (
            <>
              {' '}
              · expires <Time at={expiresAt} />
            </>
          )}
        </p>
        <Problem error={revoke.error} />
      </div>
      {!hasEnded && (
        <WithReason
          label="Revoke"
          className="danger"
          warning="Whatever uses this key stops working at once."
          isPending={revoke.isPending}
          onConfirm={revoke.mutate}
        />
      )}
    </div>
  );
}

export function ApiKeys(): ReactNode {
  const { client } = useAccount();
  return (
    <>
      <NewKey />
      <PagedRows
        queryKey={queryKey}
        read={(page) => client.keys.list(page)}
        empty={<Empty title="There are no keys yet" />}
      >
        {(apiKey) => <KeyRow apiKey={apiKey} />}
      </PagedRows>
    </>
  );
}
