import { createContext, type ReactNode, use, useEffect, useMemo, useRef, useState } from 'react';
import type { CardWatch } from '@app/client';
import type { Approval } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

interface LiveCards {
  /** Open cards and those that closed lately, oldest first. */
  data: Approval[] | undefined;
  error?: Error;
  /** Takes the card that a request gave back, so that the page need not wait for the socket. */
  accept: (card: Approval) => void;
}

const LiveCardsContext = createContext<LiveCards | null>(null);

export function LiveCardsProvider({ children }: { children: ReactNode }): ReactNode {
  const { client } = useAccount();
  const watch = useRef<CardWatch>(null);
  const [state, setState] = useState<Omit<LiveCards, 'accept'>>({ data: undefined });
  useEffect(() => {
    const started = client.watchCards({
      onChange: (data) => setState({ data }),
      onError: (error) => setState(({ data }) => ({ data, error })),
    });
    watch.current = started;
    return () => started.stop();
  }, [client]);
  const value = useMemo(() => ({ ...state, accept: (card: Approval) => watch.current?.accept(card) }), [state]);
  return <LiveCardsContext value={value}>{children}</LiveCardsContext>;
}

export function useLiveCards(): LiveCards {
  const cards = use(LiveCardsContext);
  if (!cards) throw new Error('No cards are watched at this part of the page.');
  return cards;
}
