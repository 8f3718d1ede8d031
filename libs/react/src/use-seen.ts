import { useEffect, useSyncExternalStore } from 'react';
import { type Client, untilAnswered } from '@app/client';
import { useKeyed } from './use-keyed.js';

/** Events come in bursts, and one request serves for all of them. */
const SETTLE_MS = 200;

/** Missing where there is no DOM. This library also compiles without the DOM's types. */
const { document: page } = globalThis as { document?: EventTarget & { hidden: boolean } };

function onVisibility(listener: () => void): () => void {
  page?.addEventListener('visibilitychange', listener);
  return () => page?.removeEventListener('visibilitychange', listener);
}

const isInFront = (): boolean => page?.hidden !== true;

/** Tells the server how far the customer has had a session on screen. Gives its refusal, if it refuses. */
export function useSeen(client: Client, sessionId: string | null, seq: number | undefined): Error | undefined {
  const isShown = useSyncExternalStore(onVisibility, isInFront, isInFront);
  const [{ told, error }, change] = useKeyed<{ told: number; error?: Error }>(client, sessionId, { told: 0 });
  useEffect(() => {
    if (!sessionId || !isShown || !seq || seq <= told) return undefined;
    let isOver = false;
    const tell = (): void => {
      untilAnswered(() => client.sessions.see(sessionId, { seq }), {
        isClosed: () => isOver,
        waitsForSignIn: true,
      }).then(
        () => isOver || change({ told: seq, error: undefined }),
        (refusal: Error) => isOver || change({ error: refusal }),
      );
    };
    const timer = setTimeout(tell, SETTLE_MS);
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [client, sessionId, seq, isShown, told, change]);
  return error;
}
