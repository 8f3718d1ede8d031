import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AgentGraph } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

export function useGraph(): UseQueryResult<AgentGraph> {
  const { client } = useAccount();
  return useQuery({
    queryKey: ['graph'],
    queryFn: () => client.monitoring.graph(),
    // Only MCP servers change between deploys.
    staleTime: ({ state }) => (state.data?.mcpServers.length ? 0 : 60_000),
    refetchInterval: ({ state }) => (state.data?.mcpServers.length ? 10_000 : false),
  });
}
