import { useEffect } from 'react';
import type { Client, Conversation } from '@app/client';
import { useKeyed } from './use-keyed.js';

export interface TranscriptState {
  /** Undefined until all that is stored has arrived. */
  conversation?: Conversation;
  error?: Error;
}

/** Any session that the client may read, live. */
export function useTranscript(client: Client, sessionId: string | null): TranscriptState {
  const [state, change] = useKeyed<TranscriptState>(client, sessionId, {});
  useEffect(() => {
    if (!sessionId) return undefined;
    return client.follow(sessionId, {
      onChange: (conversation) => change({ conversation, error: undefined }),
      onError: (error) => change({ conversation: undefined, error }),
    });
  }, [client, sessionId, change]);
  return state;
}
