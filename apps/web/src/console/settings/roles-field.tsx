import { useQuery } from '@tanstack/react-query';
import { Check, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { listOf } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Field } from '../../shared/field.js';
import { Problem } from '../../shared/states.js';

export const rolesIn = (text: string): string[] =>
  [...new Set(text.split(',').map((role) => role.trim()))].filter(Boolean);

interface Props {
  value: string;
  problem?: string;
  onChange: (value: string) => void;
}

/** Text, since a condition may read any role. Those that are known to mean something are a click away. */
export function RolesField({ value, problem, onChange }: Props): ReactNode {
  const { client } = useAccount();
  const { data: known, error } = useQuery({ queryKey: ['roles'], queryFn: () => client.users.roles() });
  const roles = rolesIn(value);
  const unknown = known ? roles.filter((role) => !known.items.some(({ name }) => name === role)) : [];
  const toggle = (role: string): void =>
    onChange((roles.includes(role) ? roles.filter((other) => other !== role) : [...roles, role]).join(', '));
  return (
    <div className="roles stack tight">
      <Field label="Roles, with commas" value={value} problem={problem} onChange={onChange} />
      <div className="row">
        {known?.items.map(({ name, about }) => (
          <button
            key={name}
            type="button"
            title={about}
            aria-pressed={roles.includes(name)}
            onClick={() => toggle(name)}
          >
            {roles.includes(name) ? <Check /> : <Plus />} {name}
          </button>
        ))}
      </div>
      {unknown.length > 0 && (
        <p className="callout warn" role="status">
          No rule lists{' '}
          {listOf(
            unknown.map((role) => `“${role}”`),
            'disjunction',
          )}
          , and no built-in role is spelt so. Check the spelling.
        </p>
      )}
      <Problem error={error} />
    </div>
  );
}
