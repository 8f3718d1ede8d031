import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { allItems, isInInboxOf, type Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { isOperator } from '../parts/rights.js';
import { REREAD_EVERY_MS } from './use-live-sessions.js';

const INBOX = ['inbox'];

/** The sessions that wait for this operator, kept current on every page. Undefined until they have been read. */
export function useInbox(): { sessions: Session[] | undefined; error: Error | undefined } {
  const { client, user } = useAccount();
  const queries = useQueryClient();
  const [feedError, setFeedError] = useState<Error>();
  const inbox = useMemo(() => {
    /** What the socket has told since a read began, which that read may be older than. */
    const heard = new Map<string, Session>();
    const withSession = (sessions: Session[], session: Session): Session[] => {
      const known = sessions.find(({ id }) => id === session.id);
      const others = known ? sessions.filter((other) => other !== known) : sessions;
      if (known && known.updatedAt > session.updatedAt) return sessions;
      return isInInboxOf(user, session) ? [...others, session] : others;
    };
    return {
      async read(): Promise<Session[]> {
        heard.clear();
        const read = await allItems((cursor) => client.sessions.list({ inbox: true, cursor, limit: 500 }));
        return [...heard.values()].reduce(withSession, read);
      },
      hear(session: Session): void {
        heard.set(session.id, session);
        queries.setQueryData<Session[]>(INBOX, (sessions) => sessions && withSession(sessions, session));
      },
    };
  }, [client, user, queries]);
  const { data, error } = useQuery({ queryKey: INBOX, queryFn: () => inbox.read(), enabled: isOperator(user) });

  useEffect(() => {
    if (!isOperator(user)) return undefined;
    // A first read that is still in flight would not be repeated, and may predate the feed.
    const reread = (): void =>
      void queries.cancelQueries({ queryKey: INBOX }).then(() => queries.invalidateQueries({ queryKey: INBOX }));
    // Not `refetchInterval`, which starts again at each change, and so never comes on a busy day.
    const timer = setInterval(reread, REREAD_EVERY_MS);
    const stop = client.watchSessions({
      onStart: reread,
      onSession: (session) => inbox.hear(session),
      onError: setFeedError,
    });
    return () => {
      stop();
      clearInterval(timer);
    };
  }, [client, user, queries, inbox]);
  return { sessions: data, error: error ?? feedError };
}
