import { createContext, type ReactNode, use, useEffect, useState, useSyncExternalStore } from 'react';
import { type Opening, Outbox } from '@app/client';
import type { Session } from '@app/protocol';
import { type SessionsState, useSessions } from '@app/react';
import { useAccount } from '../shared/auth/account.js';
import { belongings, takeTab } from './belongings.js';

interface CustomerState {
  outbox: Outbox;
  list: SessionsState;
  /** Where a new conversation starts. */
  opening: Opening;
}

const CustomerContext = createContext<CustomerState | null>(null);

/** Opens the signed-in customer's outbox, which at once sends what an earlier visit left. */
export function CustomerProvider({ opening, children }: { opening: Opening; children: ReactNode }): ReactNode {
  const { client, user } = useAccount();
  const { issuer, id } = user;
  const list = useSessions(client);
  const [outbox, setOutbox] = useState<Outbox>();
  useEffect(() => {
    takeTab({ issuer, id });
    const opened = new Outbox(client, { customer: { issuer, id }, storage: belongings });
    // oxlint-disable-next-line react/set-state-in-effect -- It starts sending when it is made, so a render must not make it.
    setOutbox(opened);
    return () => opened.close();
  }, [client, issuer, id]);
  return outbox && <CustomerContext value={{ outbox, list, opening }}>{children}</CustomerContext>;
}

export function useCustomer(): CustomerState {
  const customer = use(CustomerContext);
  if (!customer) throw new Error('No customer is signed in at this part of the page.');
  return customer;
}

export type Mark = 'notSent' | 'unread' | 'waiting';

/** Why a conversation wants the customer's eye, the most pressing reason first. Null stands for one not yet started. */
export function useMarks(): (session: Session | null) => Mark[] {
  const { outbox } = useCustomer();
  const messages = useSyncExternalStore(outbox.subscribe, () => outbox.messages);
  return (session) => {
    const isHeld = messages.some(({ sessionId, status }) => status === 'held' && sessionId === (session?.id ?? null));
    const marks = { notSent: isHeld, unread: session?.unread, waiting: session?.status === 'waiting' };
    return (['notSent', 'unread', 'waiting'] as const).filter((mark) => marks[mark]);
  };
}

/** How many conversations have a mark, leaving out the one given. */
export function useMarkedCount(except?: string | null): number {
  const { sessions = [] } = useCustomer().list;
  const marksOf = useMarks();
  return [null, ...sessions].filter((one) => (one?.id ?? null) !== except && marksOf(one).length > 0).length;
}
