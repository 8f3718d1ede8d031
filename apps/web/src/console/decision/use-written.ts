import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Approval, Written } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { whyNotMine } from '../parts/rights.js';
import { choicesFor } from './choices.js';

/** The arguments as the model wrote them. They are read with the card, so that its editor opens at once. */
export function useWritten(card: Approval): UseQueryResult<Written> {
  const { client, user } = useAccount();
  const isEditable = card.status === 'pending' && choicesFor(card).some(({ form }) => form?.editsArguments);
  return useQuery({
    queryKey: ['written', card.id, card.digest],
    queryFn: () => client.approvals.written(card.id),
    enabled: isEditable && !whyNotMine(user, card),
    staleTime: 'static',
  });
}
