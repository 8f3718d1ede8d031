import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Router } from 'wouter';
import { memoryLocation } from 'wouter/memory-location';
import { isSameOpening, parseStored } from '@app/client';
import type { View } from '../../embed/messages.js';
import { useAccount } from '../../shared/auth/account.js';
import { Loading } from '../../shared/states.js';
import { belongings } from '../belongings.js';
import { Chat } from '../chat.js';
import { CustomerProvider, useCustomer, useMarkedCount } from '../customer.js';
import type { Host } from '../host.js';
import { usePlace } from '../place.js';
import { isLastUsed, type LastUsed, reopened } from './reopening.js';

/** Each page of the host loads the chat anew, so it finds its place again. It never moves while it is open. */
function Placed({ host, isOpen }: { host: Host; isOpen: boolean }): ReactNode {
  const { user } = useAccount();
  const { outbox, list, opening } = useCustomer();
  const { sessionId, go } = usePlace();
  const [placedFor, setPlacedFor] = useState<string>();
  const wasOpen = useRef(false);
  const page = JSON.stringify(opening);
  const key = `${belongings.prefixOf(user)}last-used`;

  const place = useEffectEvent((): void => {
    // The host may change its input and open the widget in one go.
    const mayMove = !isOpen || !wasOpen.current;
    wasOpen.current = isOpen;
    if (placedFor !== undefined && (!mayMove || (placedFor === page && sessionId))) return;
    const { text, files } = outbox.draftOf(opening);
    const found = reopened(opening, {
      last: parseStored(belongings.text.get(key), isLastUsed),
      isStarting: outbox.messages.some(
        (message) => isSameOpening(message.opening, opening) || (message.opening && message.status === 'held'),
      ),
      hasNewDraft: text !== '' || files.length > 0,
      sessions: list.sessions ?? (list.error && []),
    });
    if (found === undefined) return;
    go({ sessionId: found });
    setPlacedFor(page);
  });
  // oxlint-disable-next-line react/set-state-in-effect -- The place comes from the storage, and goes to the router.
  useEffect(() => place(), [page, isOpen, list.sessions, list.error]);

  const isInUse = isOpen && placedFor !== undefined;
  const remember = useEffectEvent((): void => {
    belongings.text.set(key, JSON.stringify({ ...opening, sessionId } satisfies LastUsed));
  });
  useEffect(() => {
    if (isInUse) remember();
  }, [isInUse, sessionId]);

  const count = useMarkedCount();
  useEffect(() => host.say({ countersign: 'count', count }), [host, count]);
  useEffect(() => () => host.say({ countersign: 'count', count: 0 }), [host]);

  return placedFor === undefined ? <Loading /> : <Chat isVisible={isOpen} />;
}

/** The location lives in memory, or the host's Back button would step through conversations. */
export function WidgetChat({ host, view: { isOpen, entry, input } }: { host: Host; view: View }): ReactNode {
  const [{ hook, searchHook }] = useState(() => memoryLocation());
  return (
    <Router hook={hook} searchHook={searchHook}>
      <CustomerProvider opening={{ entry, input }}>
        <Placed host={host} isOpen={isOpen} />
      </CustomerProvider>
    </Router>
  );
}
