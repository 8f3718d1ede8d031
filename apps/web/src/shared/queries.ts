import { QueryClient } from '@tanstack/react-query';
import { ClientError } from '@app/client';

export function newQueries(): QueryClient {
  // The browser's idea of being online says little about a server on loopback or a private network.
  return new QueryClient({
    defaultOptions: {
      queries: {
        networkMode: 'always',
        retry: (failures, error) => failures < 2 && error instanceof ClientError && error.isPassing,
      },
      mutations: { networkMode: 'always' },
    },
  });
}
