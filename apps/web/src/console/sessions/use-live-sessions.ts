import { type InfiniteData, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Page, Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

export const SESSION_LISTS = ['sessions', 'list'];

const REREAD_AFTER_MS = 1000;

function withSession(list: InfiniteData<Page<Session>>, session: Session): InfiniteData<Page<Session>> {
  const newer = (known: Session): Session =>
    known.id === session.id && known.updatedAt <= session.updatedAt ? session : known;
  return { ...list, pages: list.pages.map((page) => ({ ...page, items: page.items.map(newer) })) };
}

/**
 * Keeps lists of sessions current. A listed session changes at once. Only the server can say what a search now holds,
 * so it is asked again, at most once a second, unless the reader has gone on past the first page.
 */
export function useLiveSessions(): Error | undefined {
  const { client } = useAccount();
  const queries = useQueryClient();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const reread = (): void => {
      timer = undefined;
      if (queries.isFetching({ queryKey: SESSION_LISTS }) > 0) return rereadSoon();
      void queries.invalidateQueries({
        queryKey: SESSION_LISTS,
        predicate: ({ queryKey }) => (queries.getQueryData<InfiniteData<unknown>>(queryKey)?.pages.length ?? 0) <= 1,
      });
    };
    const rereadSoon = (): void => {
      timer ??= setTimeout(reread, REREAD_AFTER_MS);
    };
    const stop = client.watchSessions({
      onStart: rereadSoon,
      onSession: (session) => {
        queries.setQueriesData<InfiniteData<Page<Session>>>(
          { queryKey: SESSION_LISTS },
          (list) => list && withSession(list, session),
        );
        rereadSoon();
      },
      onError: setError,
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [client, queries]);
  return error;
}
