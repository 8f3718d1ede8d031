import type { Conversation } from '@app/client';
import { useTranscript } from '@app/react';
import { useAccount } from './auth/account.js';

export interface Followed {
  data: Conversation | undefined;
  error?: Error;
}

/** A session's transcript in the shape that `Loaded` takes. */
export function useConversation(sessionId: string | null): Followed {
  const { conversation, error } = useTranscript(useAccount().client, sessionId);
  return { data: conversation, error };
}
