import { type ReactNode, useLayoutEffect, useState } from 'react';
import { Redirect, useSearchParams } from 'wouter';
import { useAccount } from '../shared/auth/account.js';
import { tabText } from '../shared/storage.js';
import { belongings } from './belongings.js';
import { Chat } from './chat.js';
import { CustomerProvider } from './customer.js';
import { usePlace } from './place.js';

/** Whose conversation the address names, once anyone has been signed in on this page. */
let addressOwner: string | undefined;

function wasReloaded(): boolean {
  const [visit] = performance.getEntriesByType('navigation');
  return visit instanceof PerformanceNavigationTiming && visit.type === 'reload';
}

/** Where to go before anything is shown: null for a new conversation, and undefined to stay where the address says. */
function firstPlace(owner: string, sessionId: string | null): string | null | undefined {
  if (addressOwner !== undefined) return addressOwner === owner ? undefined : null;
  // A first message can get its session after a reload has begun, too late for the address.
  return (!sessionId && wasReloaded() && tabText.get(`${owner}open`)) || undefined;
}

/** The chat as a page of its own. A customer whose sign-in was renewed stays where they were, and another starts anew. */
export function PageChat(): ReactNode {
  const owner = belongings.prefixOf(useAccount().user);
  const [search] = useSearchParams();
  const { sessionId, hrefOf } = usePlace();
  const [wanted, setWanted] = useState(() => firstPlace(owner, sessionId));
  if (wanted === sessionId) setWanted(undefined);
  useLayoutEffect(() => {
    addressOwner = owner;
    tabText.set(`${owner}open`, sessionId ?? '');
  }, [owner, sessionId]);
  return (
    <CustomerProvider opening={{ entry: search.get('entry') || undefined }}>
      {wanted === undefined ? <Chat isVisible /> : <Redirect to={hrefOf({ sessionId: wanted })} replace />}
    </CustomerProvider>
  );
}
