import { type ComponentType, type ReactNode, useCallback, useEffect, useState } from 'react';
import type { MessageKey } from '@app/messages';
import type { User } from '@app/protocol';
import { useLanguage } from '../language.js';
import { tokenless } from '../site.js';
import { announceCookie, onCookieChange } from './cookie-changes.js';
import { signOuts } from './sign-outs.js';
import { SignedIn } from './signed-in.js';
import { type PageName, TokenStore } from './token-store.js';
import { UntilSignOut } from './until-sign-out.js';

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
  const { t } = useLanguage();
  const [store] = useState(() => new TokenStore(page));
  const [credential, setCredential] = useState(() => credentialOf(store.read()));
  const [refusal, setRefusal] = useState<MessageKey>();
  const token = credential?.token;

  const switchTo = useCallback((next: Credential, why?: MessageKey): void => {
    setRefusal(why);
    setCredential(next);
  }, []);

  const leave = useCallback(
    (why?: MessageKey): void => {
      if (token) store.forget();
      switchTo(null, why);
    },
    [store, switchTo, token],
  );
  const onRefusal = useCallback(() => leave(token ? 'signIn.tokenRefused' : 'signIn.signedOut'), [leave, token]);
  const onSignOut = async (user: User): Promise<void> => {
    if (token) signOuts[page].announce(user);
    else await tokenless.auth.signOut().then(announceCookie);
    leave();
  };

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
      <SignedIn key={token} token={token} onRefusal={onRefusal} onSignOut={onSignOut}>
        <UntilSignOut page={page} since={token ? store.since : Infinity} onSignOut={leave}>
          {children}
        </UntilSignOut>
      </SignedIn>
    );
  }
  const onToken = (pasted: string): void => {
    store.keep(pasted);
    switchTo({ token: pasted });
  };
  return <SignIn refusal={refusal && t(refusal)} onToken={onToken} onCookie={onCookie} />;
}
