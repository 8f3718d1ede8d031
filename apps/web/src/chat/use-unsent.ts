import { useState } from 'react';
import { newClientId } from '@app/client';
import { useAccount } from '../shared/auth/account.js';

export interface UnsentMessage {
  sessionId: string;
  clientId: string;
  text: string;
  /** Why the server refused it. */
  error?: Error;
}

export interface Unsent {
  messages: UnsentMessage[];
  send: (sessionId: string, text: string, clientId?: string) => void;
}

/**
 * What was written in this page. A message stays listed once stored, since its receipt can come before its event: the
 * thread hides those whose event it has.
 */
export function useUnsent(): Unsent {
  const { client } = useAccount();
  const [messages, setMessages] = useState<UnsentMessage[]>([]);
  const put = (message: UnsentMessage): void =>
    setMessages((all) => [...all.filter(({ clientId }) => clientId !== message.clientId), message]);

  const send = (sessionId: string, text: string, clientId = newClientId()): void => {
    put({ sessionId, clientId, text });
    client.send(sessionId, { text, clientId }).catch((error: Error) => put({ sessionId, clientId, text, error }));
  };
  return { messages, send };
}
