import type { ReactNode } from 'react';
import { EmailField } from '../parts/email-field.js';
import { tokenless } from '../../shared/site.js';
import { Problem } from '../../shared/states.js';
import { useAction } from '../../shared/use-action.js';
import { formErrors } from '../parts/form-errors.js';

interface Props {
  email: string;
  onEmail: (email: string) => void;
  onBack: () => void;
}

export function ResetForm({ email, onEmail, onBack }: Props): ReactNode {
  const ask = useAction({ mutationFn: (address: string) => tokenless.auth.reset({ email: address }) });
  const errors = formErrors(ask.error, 'email');
  return (
    <form className="stack" action={() => ask.mutate(email)}>
      <EmailField autoComplete="username" required value={email} problem={errors.of('email')} onChange={onEmail} />
      <Problem error={errors.rest} />
      {ask.isSuccess && (
        <p className="callout info" role="status">
          If {ask.variables} has an account here, a mail is queued for it. Its link works for an hour.
        </p>
      )}
      <button className="primary" disabled={ask.isPending}>
        Mail me a link
      </button>
      <button type="button" className="link" onClick={onBack}>
        Back
      </button>
    </form>
  );
}
