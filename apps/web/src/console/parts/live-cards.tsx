import { createContext, type ReactNode, use } from 'react';
import type { Approval } from '@app/protocol';
import { type QueueState, useQueue } from '@app/react';
import { useAccount } from '../../shared/auth/account.js';
import { seesCards } from './rights.js';
import { newestOf } from '@app/client';

const QueueContext = createContext<QueueState | null>(null);

/** One queue for the whole console. */
export function LiveCardsProvider({ children }: { children: ReactNode }): ReactNode {
  const { client, user } = useAccount();
  return <QueueContext value={useQueue(client, { isEnabled: seesCards(user) })}>{children}</QueueContext>;
}

/** The live copy of a card that was read earlier, if that is newer. */
export function useNewest(card: Approval): Approval {
  return newestOf(
    useLiveCards().data?.find(({ id }) => id === card.id),
    card,
  );
}

/** The later card of the same call, if the queue has one. */
export function useFollower(card: Approval): Approval | undefined {
  return useLiveCards().data?.findLast(({ id, callId }) => callId && callId === card.callId && id > card.id);
}

/** With the cards as `data`, which is what `Loaded` takes. */
export function useLiveCards(): Omit<QueueState, 'cards'> & { data: Approval[] | undefined } {
  const queue = use(QueueContext);
  if (!queue) throw new Error('No cards are watched at this part of the page.');
  const { cards, ...rest } = queue;
  return { ...rest, data: cards };
}
