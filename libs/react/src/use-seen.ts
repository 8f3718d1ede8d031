import { useEffect, useSyncExternalStore } from 'react';
import { type Client, type Conversation, type Entry, untilAnswered } from '@app/client';
import { useKeyed } from './use-keyed.js';

/** Missing where there is no DOM. This library also compiles without the DOM's types. */
const { document: page } = globalThis as { document?: EventTarget & { hidden: boolean } };

function onVisibility(listener: () => void): () => void {
  page?.addEventListener('visibilitychange', listener);
  return () => page?.removeEventListener('visibilitychange', listener);
}

const isInFront = (): boolean => page?.hidden !== true;

const isForCustomer = (entry: Entry): boolean =>
  entry.kind === 'message' ? entry.role !== 'user' : entry.kind === 'card';

/**
 * Tells the server how far the customer has had a conversation on screen, and goes on trying after they have left it.
 * Gives the server's refusal, if it refuses.
 */
export function useSeen(client: Client, sessionId: string | null, shown: Conversation | undefined): Error | undefined {
  const isPageShown = useSyncExternalStore(onVisibility, isInFront, isInFront);
  const seq = isPageShown ? shown?.entries.findLast(isForCustomer)?.seq : undefined;
  const [{ error }, change] = useKeyed<{ error?: Error }>(client, sessionId, {});
  useEffect(() => {
    if (!sessionId || !seq) return;
    const patience = { isClosed: () => client.status === 'closed', waitsForSignIn: true };
    untilAnswered(() => client.sessions.see(sessionId, { seq }), patience).then(
      () => change({ error: undefined }),
      (refusal: Error) => change({ error: refusal }),
    );
  }, [client, sessionId, seq, change]);
  return error;
}
