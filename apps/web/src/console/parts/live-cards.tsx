import { createContext, type ReactNode, use, useEffect, useMemo, useRef, useState } from 'react';
import type { CardWatch } from '@app/client';
import type { Approval, Look } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { seesCards } from './rights.js';

interface LiveCards {
  /** Open cards and those that closed lately, oldest first. */
  data: Approval[] | undefined;
  error?: Error;
  /** Who has which card open. */
  looks: Look[];
  /** Takes the card that a request gave back, so that the page need not wait for the socket. */
  accept: (card: Approval) => void;
}

const LiveCardsContext = createContext<LiveCards | null>(null);

export function LiveCardsProvider({ children }: { children: ReactNode }): ReactNode {
  const { client, user } = useAccount();
  const watch = useRef<CardWatch>(null);
  const [state, setState] = useState<Pick<LiveCards, 'data' | 'error'>>({ data: undefined });
  const [looks, setLooks] = useState<Look[]>([]);
  const mayWatch = seesCards(user);
  useEffect(() => client.watchLooks(setLooks), [client]);
  useEffect(() => {
    if (!mayWatch) return undefined;
    const started = client.watchCards({
      onChange: (data) => setState({ data }),
      onError: (error) => setState(({ data }) => ({ data, error })),
    });
    watch.current = started;
    return () => started.stop();
  }, [client, mayWatch]);
  const value = useMemo(
    () => ({ ...state, looks, accept: (card: Approval) => watch.current?.accept(card) }),
    [state, looks],
  );
  return <LiveCardsContext value={value}>{children}</LiveCardsContext>;
}

export function useLiveCards(): LiveCards {
  const cards = use(LiveCardsContext);
  if (!cards) throw new Error('No cards are watched at this part of the page.');
  return cards;
}
