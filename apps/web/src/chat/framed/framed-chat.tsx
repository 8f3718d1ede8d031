import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useState, useSyncExternalStore } from 'react';
import { Router } from 'wouter';
import { memoryLocation } from 'wouter/memory-location';
import { useAccount } from '../../shared/auth/account.js';
import { GuestButton } from '../../shared/auth/guest-button.js';
import { SignedIn } from '../../shared/auth/signed-in.js';
import { newQueries } from '../../shared/queries.js';
import { useSite } from '../../shared/site.js';
import { Loaded, Loading } from '../../shared/states.js';
import { Chat } from '../chat.js';
import type { Host } from './host.js';

/** The location lives in memory, or the host's Back button would step through conversations. */
function ChatAt({ path }: { path: string }): ReactNode {
  const [{ hook, searchHook }] = useState(() => memoryLocation({ path }));
  return (
    <Router hook={hook} searchHook={searchHook}>
      <Chat />
    </Router>
  );
}

/** Each page of the host loads the chat anew, so it opens where the customer left off. */
function LatestChat(): ReactNode {
  const { client, user } = useAccount();
  const latest = useQuery({
    queryKey: ['latest'],
    queryFn: () => client.sessions.list({ userId: user.id, limit: 1 }),
    staleTime: Infinity,
  });
  return <Loaded query={latest}>{({ items: [last] }) => <ChatAt path={last ? `/?c=${last.id}` : '/'} />}</Loaded>;
}

/** Another person can follow at any time, and must not see what this one has read. */
function OwnCache({ children }: { children: ReactNode }): ReactNode {
  const [queries] = useState(newQueries);
  return <QueryClientProvider client={queries}>{children}</QueryClientProvider>;
}

function Customer({ host, person }: { host: Host; person: string }): ReactNode {
  const token = useCallback(() => host.tokenOf(person), [host, person]);
  return (
    <OwnCache>
      <SignedIn token={token} onLeave={host.askAgain}>
        <LatestChat />
      </SignedIn>
    </OwnCache>
  );
}

function Visitor({ host }: { host: Host }): ReactNode {
  const { title, signIn } = useSite();
  const [token, setToken] = useState<string>();
  const leave = useCallback(() => setToken(undefined), []);
  if (token) {
    return (
      <OwnCache>
        <SignedIn token={token} onLeave={leave}>
          <ChatAt path="/" />
        </SignedIn>
      </OwnCache>
    );
  }
  return (
    <main className="centred">
      <div className="panel stack sign-in">
        <h1>{host.title || title}</h1>
        {signIn.guests ? <GuestButton onToken={setToken} /> : <p>Sign in to this site to chat with us.</p>}
        <button onClick={host.close}>Close</button>
      </div>
    </main>
  );
}

/** The chat inside another site. It neither reads nor writes this origin's stored tokens, and uses no cookie. */
export function FramedChat({ host }: { host: Host }): ReactNode {
  const person = useSyncExternalStore(host.subscribe, host.person);
  if (person === undefined) return <Loading />;
  return person ? <Customer key={person} host={host} person={person} /> : <Visitor host={host} />;
}
