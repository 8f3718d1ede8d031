import { useEffect, useState } from 'react';
import type { Conversation } from '@app/client';
import { useAccount } from './auth/account.js';

export interface Followed {
  data: Conversation | undefined;
  error?: Error;
}

/** The session's conversation, live. `data` is undefined until all that is stored has arrived. */
export function useConversation(sessionId: string | null): Followed {
  const { client } = useAccount();
  const [followed, setFollowed] = useState<Followed & { sessionId: string }>();
  useEffect(() => {
    if (!sessionId) return undefined;
    return client.follow(sessionId, {
      onChange: (data) => setFollowed({ sessionId, data }),
      onError: (error) => setFollowed({ sessionId, data: undefined, error }),
    });
  }, [client, sessionId]);
  return followed?.sessionId === sessionId ? followed : { data: undefined };
}
