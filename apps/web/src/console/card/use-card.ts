import { useQuery } from '@tanstack/react-query';
import { newestOf } from '@app/client';
import type { Approval } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { useLiveCards } from '../parts/live-cards.js';

interface CardQuery {
  data: Approval | undefined;
  error: Error | null;
  refetch: () => Promise<unknown>;
}

/** The newest copy of a card, whether or not it is still in the queue. */
export function useCard(id: string): CardQuery {
  const { client } = useAccount();
  const live = useLiveCards().data?.find((card) => card.id === id);
  const { data, error, refetch } = useQuery({ queryKey: ['card', id], queryFn: () => client.approvals.get(id) });
  return { data: data ? newestOf(live, data) : live, error: live ? null : error, refetch };
}
