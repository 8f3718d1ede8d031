import { useEffect } from 'react';
import type { Client } from '@app/client';
import type { Session } from '@app/protocol';
import { useKeyed } from './use-keyed.js';

export interface SessionsState {
  /** Newest first. Undefined until the first page has arrived. */
  sessions?: Session[];
  error?: Error;
  /** Reads older ones. Missing when there are none. */
  more?: () => Promise<void>;
}

/** The customer's own conversations, live, with each one's `status` and `unread`. */
export function useSessions(client: Client): SessionsState {
  const [state, change] = useKeyed<SessionsState>(client, null, {});
  useEffect(() => {
    const watch = client.watchOwnSessions({
      onChange: (sessions, hasMore) =>
        change({ sessions, error: undefined, more: hasMore ? () => watch.more() : undefined }),
      onError: (error) => change({ error }),
    });
    return () => watch.stop();
  }, [client, change]);
  return state;
}
