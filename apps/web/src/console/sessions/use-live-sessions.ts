import { type InfiniteData, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Page, Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

export const SESSION_LISTS = ['sessions', 'list'];

const REREAD_AFTER_MS = 1000;

/** A hint between nodes can be lost, and this bounds how late a list is then. */
export const REREAD_EVERY_MS = 60_000;

type List = InfiniteData<Page<Session>>;

function changesPlace(list: List | undefined, session: Session): boolean {
  const known = list?.pages.flatMap(({ items }) => items).find(({ id }) => id === session.id);
  return known?.wait?.since !== session.wait?.since;
}

function withSession(list: List, session: Session): List {
  const newer = (known: Session): Session =>
    known.id === session.id && known.updatedAt <= session.updatedAt ? session : known;
  return { ...list, pages: list.pages.map((page) => ({ ...page, items: page.items.map(newer) })) };
}

/**
 * Keeps lists of sessions current. A listed session changes at once. Only the server can say what a search now holds,
 * so it is asked again, at most once a second. Once the reader has gone on past the first page, that is only for a
 * wait that begins or ends, and for what may have been missed.
 */
export function useLiveSessions(): Error | undefined {
  const { client } = useAccount();
  const queries = useQueryClient();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let includesLongLists = false;
    const reread = (): void => {
      timer = undefined;
      if (queries.isFetching({ queryKey: SESSION_LISTS }) > 0) return rereadSoon();
      const mostPages = includesLongLists ? Infinity : 1;
      includesLongLists = false;
      void queries.invalidateQueries({
        queryKey: SESSION_LISTS,
        predicate: ({ queryKey }) => (queries.getQueryData<List>(queryKey)?.pages.length ?? 0) <= mostPages,
      });
    };
    const rereadSoon = (): void => {
      timer ??= setTimeout(reread, REREAD_AFTER_MS);
    };
    const rereadAll = (): void => {
      includesLongLists = true;
      rereadSoon();
    };
    const poll = setInterval(rereadAll, REREAD_EVERY_MS);
    const stop = client.watchSessions({
      onStart: rereadAll,
      onSession: (session) => {
        const shown = queries.getQueriesData<List>({ queryKey: SESSION_LISTS, type: 'active' });
        includesLongLists ||= shown.some(([, list]) => changesPlace(list, session));
        queries.setQueriesData<List>({ queryKey: SESSION_LISTS }, (list) => list && withSession(list, session));
        rereadSoon();
      },
      onError: setError,
    });
    return () => {
      stop();
      clearTimeout(timer);
      clearInterval(poll);
    };
  }, [client, queries]);
  return error;
}
