import { type ComponentType, type ReactNode, useCallback, useEffect, useState } from 'react';
import { tokenless } from '../site.js';
import { announceCookie, onCookieChange } from './cookie-changes.js';
import { SignedIn } from './signed-in.js';
import { type PageName, TokenStore } from './token-store.js';

export interface SignInProps {
  /** Why the last sign-in ended, if it was not by choice. */
  refusal?: string;
  onToken: (token: string) => void;
  /** The server has set its cookie. */
  onCookie: () => void;
}

/** With no token, the cookie stands for the person. */
type Credential = { token?: string } | null;

interface Props {
  page: PageName;
  signIn: ComponentType<SignInProps>;
  children: ReactNode;
}

const credentialOf = (token: string | null): Credential => (token ? { token } : null);

/** Shows its children to someone who is signed in, and the sign-in page to anyone else. */
export function Gate({ page, signIn: SignIn, children }: Props): ReactNode {
  const [store] = useState(() => new TokenStore(page));
  const [credential, setCredential] = useState(() => credentialOf(store.read()));
  const [refusal, setRefusal] = useState<string>();
  const token = credential?.token;

  const switchTo = useCallback((next: Credential, why?: string): void => {
    setRefusal(why);
    setCredential(next);
  }, []);

  const leave = useCallback(
    async (why: 'refused' | 'asked'): Promise<void> => {
      if (token) store.forget();
      else if (why === 'asked') await tokenless.auth.signOut().then(announceCookie);
      const words = token ? 'That token has expired or is not valid.' : 'You were signed out. Please sign in again.';
      switchTo(null, why === 'refused' ? words : undefined);
    },
    [store, switchTo, token],
  );

  useEffect(() => {
    // A sign-in link pasted into this very tab changes only the fragment, so the page does not load again.
    const onLink = (): void => {
      const linked = store.read();
      if (linked !== (token ?? null)) switchTo(credentialOf(linked));
    };
    addEventListener('hashchange', onLink);
    return () => removeEventListener('hashchange', onLink);
  }, [store, switchTo, token]);

  const isByCookie = !!credential && !token;
  // The sign-in page then finds out whose the cookie is now.
  useEffect(() => (isByCookie ? onCookieChange(() => switchTo(null)) : undefined), [isByCookie, switchTo]);

  const onCookie = useCallback((): void => switchTo({}), [switchTo]);
  if (credential) {
    return (
      <SignedIn key={token} token={token} onLeave={leave}>
        {children}
      </SignedIn>
    );
  }
  const onToken = (pasted: string): void => {
    store.keep(pasted);
    switchTo({ token: pasted });
  };
  return <SignIn refusal={refusal} onToken={onToken} onCookie={onCookie} />;
}
