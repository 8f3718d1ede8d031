import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ApiKey } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Field } from '../../shared/field.js';
import { PagedRows } from '../../shared/paged.js';
import { Empty, Problem } from '../../shared/states.js';
import { Time, useNow } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { rangeOf } from '../parts/days.js';
import { RolesField, rolesIn } from './roles-field.js';
import { ShownOnce } from './shown-once.js';

const queryKey = ['keys'];

function NewKey(): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const [label, setLabel] = useState('');
  const [roles, setRoles] = useState('');
  const [lastDay, setLastDay] = useState('');
  const make = useMutation({
    mutationFn: () => client.keys.create({ label, roles: rolesIn(roles), expiresAt: rangeOf('', lastDay).to }),
    onSuccess: () => {
      setLabel('');
      return queries.invalidateQueries({ queryKey });
    },
  });
  return (
    <>
      <form className="panel stack" action={() => make.mutate()}>
        <div className="fields">
          <Field label="Label" required maxLength={100} value={label} onChange={setLabel} />
          <RolesField value={roles} onChange={setRoles} />
          <Field label="Last day, if any" type="date" value={lastDay} onChange={setLastDay} />
          <button className="primary" disabled={make.isPending}>
            <Plus /> Make a key
          </button>
        </div>
        <Problem error={make.error} />
      </form>
      {make.data && <ShownOnce secret={make.data.key}>This is the key “{make.data.label}”.</ShownOnce>}
    </>
  );
}

function KeyRow({ apiKey: { id, label, roles, by, createdAt, expiresAt, revokedAt } }: { apiKey: ApiKey }): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const now = useNow();
  const revoke = useMutation({
    mutationFn: () => client.keys.revoke(id),
    onSuccess: () => queries.invalidateQueries({ queryKey }),
  });
  const ending = revokedAt ? 'Revoked' : expiresAt && Date.parse(expiresAt) < now && 'Expired';
  const ask = (): void => {
    if (confirm(`Revoke “${label}”? Whatever uses it stops working at once.`)) revoke.mutate();
  };
  return (
    <div className="record">
      <div>
        <p className="row">
          <bdi>{label}</bdi> <Badge label={ending ? [ending, 'neutral'] : ['Active', 'good']} />
        </p>
        <p className="quiet">
          {roles.join(', ') || 'no role'} · made by <bdi>{by.name}</bdi> <Time at={createdAt} />
          {!ending && expiresAt && (
            <>
              {' '}
              · expires <Time at={expiresAt} />
            </>
          )}
        </p>
        <Problem error={revoke.error} />
      </div>
      {!ending && (
        <button className="danger" disabled={revoke.isPending} onClick={ask}>
          Revoke…
        </button>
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
