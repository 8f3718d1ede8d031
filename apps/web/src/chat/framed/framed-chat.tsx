import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import { Router } from 'wouter';
import { memoryLocation } from 'wouter/memory-location';
import { useAccount } from '../../shared/auth/account.js';
import { GuestButton } from '../../shared/auth/guest-button.js';
import { SignedIn } from '../../shared/auth/signed-in.js';
import { useSite } from '../../shared/site.js';
import { Loaded, Loading, Problem } from '../../shared/states.js';
import { AppCustomer } from '../app-customer.js';
import { discardBelongings } from '../belongings.js';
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

function Customer({ host, person }: { host: Host; person: string }): ReactNode {
  const token = useCallback(() => host.tokenOf(person), [host, person]);
  return (
    <SignedIn token={token} onLeave={host.askAgain}>
      <LatestChat />
    </SignedIn>
  );
}

function Lobby({ host, children }: { host: Host; children: ReactNode }): ReactNode {
  const { title } = useSite();
  return (
    <main className="centred">
      <div className="panel stack sign-in">
        <h1>{host.title || title}</h1>
        {children}
      </div>
    </main>
  );
}

/** The chat inside another site. It never touches this origin's stored tokens, and uses a cookie only in the app's own pages. */
export function FramedChat({ host }: { host: Host }): ReactNode {
  const person = useSyncExternalStore(host.subscribe, host.person);
  const hasFailed = useSyncExternalStore(host.subscribe, host.hasFailed);
  const signOuts = useSyncExternalStore(host.subscribe, host.signOuts);
  const { guests } = useSite().signIn;
  const [guestToken, setGuestToken] = useState<string>();
  const dropGuest = useCallback(() => setGuestToken(undefined), []);
  if (person && guestToken) dropGuest();
  const isSignedOut = person === null && !guestToken;
  useEffect(() => {
    if (isSignedOut) discardBelongings();
  }, [isSignedOut]);

  if (person) return <Customer key={person} host={host} person={person} />;
  if (person === undefined) {
    if (!hasFailed) return <Loading />;
    return (
      <Lobby host={host}>
        <Problem error={{ message: 'This site could not sign you in to the chat.' }} onRetry={host.askAgain} />
      </Lobby>
    );
  }
  if (guestToken) {
    return (
      <SignedIn token={guestToken} onLeave={dropGuest}>
        <ChatAt path="/" />
      </SignedIn>
    );
  }
  const lobby = (
    <Lobby host={host}>
      {guests ? <GuestButton onToken={setGuestToken} /> : <p>Sign in to this site to chat with us.</p>}
    </Lobby>
  );
  return host.isOwnOrigin ? (
    <AppCustomer key={signOuts} otherwise={lobby}>
      <LatestChat />
    </AppCustomer>
  ) : (
    lobby
  );
}
