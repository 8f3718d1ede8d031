import type { ReactNode } from 'react';
import { Field } from '../../shared/field.js';

export const rolesIn = (text: string): string[] =>
  [...new Set(text.split(',').map((role) => role.trim()))].filter(Boolean);

/** Text, since a policy may name any role. */
export function RolesField({ value, onChange }: { value: string; onChange: (value: string) => void }): ReactNode {
  return <Field label="Roles, with commas" placeholder="reviewer, operator, admin" value={value} onChange={onChange} />;
}
