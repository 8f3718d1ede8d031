import { useCallback, useEffect, useState } from 'react';
import { type ClientError, newClientId } from '@app/client';
import { useAccount } from '../shared/auth/account.js';
import type { KeptMessage, UnsentStore } from './unsent-store.js';

export interface UnsentMessage extends KeptMessage {
  /** Why the server refused it. */
  error?: Error;
}

export interface Unsent {
  messages: UnsentMessage[];
  send: (sessionId: string, text: string, clientId?: string) => void;
}

/**
 * What was written in this tab. A message stays listed once stored, since its receipt can come before its event: the
 * thread hides those whose event it has.
 */
export function useUnsent(store: UnsentStore): Unsent {
  const { client } = useAccount();
  const [messages, setMessages] = useState<UnsentMessage[]>(() => store.read());
  const put = useCallback((message: UnsentMessage): void => {
    setMessages((all) => [...all.filter(({ clientId }) => clientId !== message.clientId), message]);
  }, []);

  const deliver = useCallback(
    (message: KeptMessage): void => {
      client.send(message.sessionId, message).then(
        () => store.forget(message.clientId),
        (error: ClientError) => {
          // What the server has refused would only be refused again at every reload.
          if (['too_large', 'invalid', 'not_found'].includes(error.code)) store.forget(message.clientId);
          put({ ...message, error });
        },
      );
    },
    [client, store, put],
  );
  useEffect(() => store.read().forEach(deliver), [store, deliver]);

  const send = (sessionId: string, text: string, clientId = newClientId()): void => {
    const message = { sessionId, clientId, text };
    store.keep(message);
    put(message);
    deliver(message);
  };
  return { messages, send };
}
