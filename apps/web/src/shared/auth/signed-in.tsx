import { QueryClientProvider, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Client, type ConnectionStatus, type TokenSource } from '@app/client';
import type { User } from '@app/protocol';
import { BASE_URL } from '../base.js';
import { newQueries } from '../queries.js';
import { Loading, Problem } from '../states.js';
import { AccountContext } from './account.js';

interface Props {
  /** Without one, the cookie is used. */
  token?: TokenSource;
  /** Set when that is the app's cookie, and not the console's. */
  customerId?: string;
  /** The client keeps trying, if its token comes from a function. */
  onRefusal?: () => void;
  /** Without one, only the builder's app or site can sign this person out. */
  onSignOut?: (user: User) => void | Promise<void>;
  children: ReactNode;
}

/** Owns the client. The socket is what notices that a token is bad or has expired. */
function WithClient({ token, customerId, onRefusal, onSignOut, children }: Props): ReactNode {
  const queries = useQueryClient();
  const [link, setLink] = useState<{ client: Client; status: ConnectionStatus }>();

  useEffect(() => {
    const leaving = new AbortController();
    const cookie = customerId === undefined ? 'staff' : 'customer';
    const client = new Client({ url: BASE_URL, token, cookie, customerId, signal: leaving.signal });
    const stopListening = client.onStatus((status) => {
      if (status === 'unauthenticated') onRefusal?.();
      // Anything may have changed while the server was away.
      if (status === 'online') void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'site' });
      setLink({ client, status });
    });
    return () => {
      stopListening();
      leaving.abort();
    };
  }, [token, customerId, onRefusal, queries]);

  const me = useQuery({ queryKey: ['me'], queryFn: () => link?.client.me(), enabled: !!link, staleTime: Infinity });
  const user = me.data;
  const { mutate: signOut, error: notSignedOut } = useMutation({ mutationFn: async (who: User) => onSignOut?.(who) });
  const isAppsSignIn = !onSignOut;
  const account = useMemo(
    () =>
      link &&
      user && {
        client: link.client,
        user,
        status: link.status,
        signOut: () => signOut(user),
        isAppsSignIn,
        notSignedOut,
      },
    [link, user, isAppsSignIn, signOut, notSignedOut],
  );

  if (account) return <AccountContext value={account}>{children}</AccountContext>;
  return (
    <main className="centred">
      {me.error ? <Problem error={me.error} onRetry={() => void me.refetch()} /> : <Loading />}
    </main>
  );
}

/** One person's part of the page. Their cache, their socket and any reply still on its way all end with it. */
export function SignedIn(props: Props): ReactNode {
  const shared = useQueryClient();
  const [own] = useState(() => {
    const queries = newQueries();
    queries.setQueryData(['site'], shared.getQueryData(['site']));
    return queries;
  });
  return (
    <QueryClientProvider client={own}>
      <WithClient {...props} />
    </QueryClientProvider>
  );
}
