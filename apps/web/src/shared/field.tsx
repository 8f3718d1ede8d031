import { type ComponentProps, type ReactNode, useId } from 'react';

export function FieldProblem({ id, message }: { id: string; message?: string }): ReactNode {
  if (!message) return null;
  return (
    <span id={id} className="field-problem" role="alert">
      {message}
    </span>
  );
}

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  value: string;
  /** What the server said is wrong with it. */
  problem?: string;
  onChange: (value: string) => void;
}

export function Field({ label, problem, onChange, ...input }: Props): ReactNode {
  const id = useId();
  const flags = problem && { 'aria-invalid': true, 'aria-describedby': `${id}-problem` };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} {...input} {...flags} onChange={({ target }) => onChange(target.value)} />
      <FieldProblem id={`${id}-problem`} message={problem} />
    </div>
  );
}
