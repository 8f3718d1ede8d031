import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AgentGraph } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

export function useGraph(): UseQueryResult<AgentGraph> {
  const { client } = useAccount();
  return useQuery({ queryKey: ['graph'], queryFn: () => client.monitoring.graph(), staleTime: 60_000 });
}
