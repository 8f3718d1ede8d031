import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import { announceCookie } from '../../shared/auth/cookie-changes.js';
import { SignInPanel } from '../../shared/auth/sign-in-panel.js';
import { TokenStore } from '../../shared/auth/token-store.js';
import { CONSOLE_PATH } from '../../shared/base.js';
import { Loading } from '../../shared/states.js';
import { AcceptForm } from './accept-form.js';
import { returnFromProvider } from './provider.js';

/** A token from before would otherwise win over the cookie that has just been set. */
function enter(path: string): void {
  const store = new TokenStore('console');
  store.read();
  store.forget();
  announceCookie();
  history.replaceState(null, '', path);
  location.reload();
}

function BackFromProvider(): ReactNode {
  // The provider's code works once.
  const { data, error } = useQuery({
    queryKey: ['oidc'],
    queryFn: returnFromProvider,
    retry: false,
    staleTime: 'static',
  });
  useEffect(() => {
    if (data) enter(data);
  }, [data]);
  return (
    <SignInPanel refusal={error?.message}>{error ? <a href={CONSOLE_PATH}>Start again</a> : <Loading />}</SignInPanel>
  );
}

/** Links that sign someone in, whoever was signed in before. Any other address shows the children. */
export function SignInLinks({ children }: { children: ReactNode }): ReactNode {
  const fragment = new URLSearchParams(useLocationProperty(() => location.hash).slice(1));
  const invitation = fragment.get('setup') ?? fragment.get('invitation');
  if (location.pathname === `${CONSOLE_PATH}/signed-in`) return <BackFromProvider />;
  if (!invitation) return children;
  return (
    <SignInPanel>
      <AcceptForm invitation={invitation} isSetup={fragment.has('setup')} onDone={() => enter(CONSOLE_PATH)} />
    </SignInPanel>
  );
}
