import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { MIN_PASSWORD_LENGTH } from '@app/protocol';
import { Field } from '../../shared/field.js';
import { tokenless } from '../../shared/site.js';
import { Problem } from '../../shared/states.js';

interface Props {
  invitation: string;
  /** The first admin's link names nobody, so it asks for an email too. */
  isSetup: boolean;
  onDone: () => void;
}

export function AcceptForm({ invitation, isSetup, onDone }: Props): ReactNode {
  const [email, setEmail] = useState('');
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const accept = useMutation({
    mutationFn: () =>
      tokenless.auth.accept({ invitation, password, name: name.trim() || undefined, email: email || undefined }),
    onSuccess: onDone,
  });
  return (
    <form className="stack" action={() => accept.mutate()}>
      <p>{isSetup ? 'Make the first admin’s account.' : 'You have been invited. Choose a password.'}</p>
      {isSetup && (
        <Field label="Email" type="email" autoComplete="username" required value={email} onChange={setEmail} />
      )}
      <Field label="Name" autoComplete="name" required={isSetup} maxLength={256} value={name} onChange={setName} />
      <Field
        label={`Password (${MIN_PASSWORD_LENGTH} characters or more)`}
        type="password"
        autoComplete="new-password"
        required
        minLength={MIN_PASSWORD_LENGTH}
        value={password}
        onChange={setPassword}
      />
      <Problem error={accept.error} />
      <button className="primary" disabled={accept.isPending}>
        Save and sign in
      </button>
    </form>
  );
}
