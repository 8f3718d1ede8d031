import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Invitee, MIN_PASSWORD_LENGTH } from '@app/protocol';
import { CONSOLE_PATH } from '../../shared/base.js';
import { Field } from '../../shared/field.js';
import { EmailField } from '../parts/email-field.js';
import { tokenless } from '../../shared/site.js';
import { Loading, Problem } from '../../shared/states.js';
import { useAction } from '../../shared/use-action.js';
import { formErrors } from '../parts/form-errors.js';

interface Props {
  invitation: string;
  /** The first admin's link names nobody, so it asks for an email too. */
  isSetup: boolean;
  onDone: () => void;
}

const purposeOf = ({ email, hasPassword }: Invitee): string =>
  hasPassword ? `Choose a new password for ${email}.` : `You have been invited as ${email}. Choose a password.`;

export function AcceptForm({ invitation, isSetup, onDone }: Props): ReactNode {
  const [email, setEmail] = useState('');
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const accept = useAction({
    mutationFn: () =>
      tokenless.auth.accept({ invitation, password, name: name.trim() || undefined, email: email || undefined }),
    onSuccess: onDone,
  });
  const link = useQuery({
    queryKey: ['invitation', invitation],
    queryFn: () => tokenless.auth.invitation({ invitation }),
    staleTime: 'static',
  });
  if (link.error) {
    return (
      <>
        <Problem error={link.error} />
        <a href={CONSOLE_PATH}>Go to the sign-in page</a>
      </>
    );
  }
  if (!link.data) return <Loading />;
  const errors = formErrors(accept.error, 'email', 'name', 'password');
  return (
    <form className="stack" action={() => accept.mutate()}>
      <p>{isSetup ? 'Make the first admin’s account.' : purposeOf(link.data)}</p>
      {isSetup && (
        <EmailField autoComplete="username" required value={email} problem={errors.of('email')} onChange={setEmail} />
      )}
      {!link.data.hasPassword && (
        <Field
          label="Name"
          autoComplete="name"
          required={isSetup}
          maxLength={256}
          value={name}
          problem={errors.of('name')}
          onChange={setName}
        />
      )}
      <Field
        label={`Password (${MIN_PASSWORD_LENGTH} characters or more)`}
        type="password"
        autoComplete="new-password"
        required
        minLength={MIN_PASSWORD_LENGTH}
        value={password}
        problem={errors.of('password')}
        onChange={setPassword}
      />
      <Problem error={errors.rest} />
      <button className="primary" disabled={accept.isPending}>
        Save and sign in
      </button>
    </form>
  );
}
