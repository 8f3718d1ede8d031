import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { SignInForm } from './sign-in-form.js';
import { SignedIn } from './signed-in.js';
import { type PageName, TokenStore } from './token-store.js';

/** Shows its children to someone with a token, and a form to anyone else. */
export function Gate({ page, children }: { page: PageName; children: ReactNode }): ReactNode {
  const queries = useQueryClient();
  const [store] = useState(() => new TokenStore(page));
  const [token, setToken] = useState(() => store.read());
  const [wasRefused, setWasRefused] = useState(false);

  const switchTo = useCallback(
    (next: string | null): void => {
      // Nothing that one person has read may be shown to the next.
      queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'site' });
      setToken(next);
    },
    [queries],
  );

  const leave = useCallback(
    (why: 'refused' | 'asked'): void => {
      store.forget();
      setWasRefused(why === 'refused');
      switchTo(null);
    },
    [store, switchTo],
  );

  useEffect(() => {
    // A sign-in link pasted into this very tab changes only the fragment, so the page does not load again.
    const onLink = (): void => {
      const linked = store.read();
      if (linked !== token) switchTo(linked);
    };
    addEventListener('hashchange', onLink);
    return () => removeEventListener('hashchange', onLink);
  }, [store, switchTo, token]);

  if (token) {
    return (
      <SignedIn key={token} token={token} onLeave={leave}>
        {children}
      </SignedIn>
    );
  }
  const signIn = (pasted: string): void => {
    store.keep(pasted);
    switchTo(pasted);
  };
  return <SignInForm page={page} wasRefused={wasRefused} onToken={signIn} />;
}
