import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { ClientError } from '@app/client';
import { announceCookie } from '../../shared/auth/cookie-changes.js';
import type { SignInProps } from '../../shared/auth/gate.js';
import { SignInPanel } from '../../shared/auth/sign-in-panel.js';
import { TokenForm } from '../../shared/auth/token-form.js';
import { Field } from '../../shared/field.js';
import { EmailField } from '../parts/email-field.js';
import { tokenless, useSite } from '../../shared/site.js';
import { Loading, Problem } from '../../shared/states.js';
import { useAction } from '../../shared/use-action.js';
import { leaveForProvider } from './provider.js';
import { ResetForm } from './reset-form.js';

function PasswordForm({ onCookie }: Pick<SignInProps, 'onCookie'>): ReactNode {
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  const signIn = useAction({
    mutationFn: () => tokenless.auth.signIn({ email, password }).then(announceCookie),
    onSuccess: onCookie,
  });
  const { resets } = useSite().signIn;
  const [isResetting, setIsResetting] = useState(false);
  if (isResetting) return <ResetForm email={email} onEmail={setEmail} onBack={() => setIsResetting(false)} />;
  return (
    <form className="stack" action={() => signIn.mutate()}>
      <EmailField autoComplete="username" required value={email} onChange={setEmail} />
      <Field
        label="Password"
        type="password"
        autoComplete="current-password"
        required
        value={password}
        onChange={setPassword}
      />
      <Problem error={signIn.error} />
      <button className="primary" disabled={signIn.isPending}>
        Sign in
      </button>
      {resets && (
        <button type="button" className="link" onClick={() => setIsResetting(true)}>
          I have lost my password
        </button>
      )}
    </form>
  );
}

async function hasCookie(): Promise<boolean> {
  try {
    await tokenless.me();
    return true;
  } catch (error) {
    if (error instanceof ClientError && error.code === 'unauthenticated') return false;
    throw error;
  }
}

export function SignInPage({ refusal, onToken, onCookie }: SignInProps): ReactNode {
  const { accounts, oidc } = useSite().signIn;
  // Not after a refusal, or a cookie that only the socket refuses would send us round in circles.
  const cookie = useQuery({ queryKey: ['cookie'], queryFn: hasCookie, enabled: !refusal, gcTime: 0 });
  const provider = useAction({ mutationFn: leaveForProvider });
  useEffect(() => {
    if (cookie.data) onCookie();
  }, [cookie.data, onCookie]);

  if (cookie.isLoading || cookie.data) return <Loading />;
  return (
    <SignInPanel refusal={refusal}>
      <Problem error={provider.error ?? cookie.error} />
      {oidc && (
        <button className={accounts ? undefined : 'primary'} onClick={() => provider.mutate()}>
          Continue with {oidc}
        </button>
      )}
      {accounts && <PasswordForm onCookie={onCookie} />}
      <TokenForm
        command="countersign token NAME --roles reviewer,operator"
        isFolded={accounts || oidc !== null}
        onToken={onToken}
      />
    </SignInPanel>
  );
}
