import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

export function useSession(id: string): UseQueryResult<Session> {
  const { client } = useAccount();
  return useQuery({ queryKey: ['sessions', id], queryFn: () => client.sessions.get(id) });
}
