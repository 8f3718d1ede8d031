import type { ComponentProps, ReactNode } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function Field({ label, onChange, ...input }: Props): ReactNode {
  return (
    <label className="field">
      {label}
      <input {...input} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}
