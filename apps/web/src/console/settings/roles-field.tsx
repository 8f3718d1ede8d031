import { Check, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Field } from '../../shared/field.js';

const BUILT_IN = {
  reviewer: 'Decides cards',
  operator: 'Follows sessions, takes them over, and holds tools',
  admin: 'Manages people and keys',
  service: 'For your back end: starts sessions for customers, sends signals, and gives deferred calls their results',
};

export const rolesIn = (text: string): string[] =>
  [...new Set(text.split(',').map((role) => role.trim()))].filter(Boolean);

/** Text, since a policy may name any role. The built-in ones are a click away. */
export function RolesField({ value, onChange }: { value: string; onChange: (value: string) => void }): ReactNode {
  const roles = rolesIn(value);
  const toggle = (role: string): void =>
    onChange((roles.includes(role) ? roles.filter((other) => other !== role) : [...roles, role]).join(', '));
  return (
    <div className="roles stack tight">
      <Field label="Roles, with commas" value={value} onChange={onChange} />
      <div className="row">
        {Object.entries(BUILT_IN).map(([role, about]) => (
          <button
            key={role}
            type="button"
            title={about}
            aria-pressed={roles.includes(role)}
            onClick={() => toggle(role)}
          >
            {roles.includes(role) ? <Check /> : <Plus />} {role}
          </button>
        ))}
      </div>
    </div>
  );
}
