import { useCallback, useEffect, useMemo, useRef } from 'react';
import type { CardWatch, Client } from '@app/client';
import type { Approval, Decision, Look } from '@app/protocol';
import { useKeyed } from './use-keyed.js';

export interface QueueState {
  /** Open cards and those that closed lately, oldest first. Undefined until they have been read. */
  cards?: Approval[];
  error?: Error;
  /** Who has which card open. */
  looks: Look[];
  /** Decides the card as it was shown, and puts the reply into `cards`. */
  decide: (card: Approval, decision: Omit<Decision, 'digest'>) => Promise<Approval>;
  /** Takes a copy that another request gave back, so that the page need not wait for the socket. */
  accept: (card: Approval) => void;
}

const NOTHING: Pick<QueueState, 'cards' | 'error' | 'looks'> = { looks: [] };

/** The queue of cards, live. For reviewers and operators. */
export function useQueue(client: Client, { isEnabled = true }: { isEnabled?: boolean } = {}): QueueState {
  const [{ cards, error, looks }, change] = useKeyed(client, null, NOTHING);
  const watch = useRef<CardWatch>(null);
  useEffect(() => {
    if (!isEnabled) return undefined;
    const stopLooks = client.watchLooks((next) => change({ looks: next }));
    const started = client.watchCards({
      onChange: (next) => change({ cards: next, error: undefined }),
      onError: (refusal) => change({ error: refusal }),
    });
    watch.current = started;
    return () => {
      stopLooks();
      started.stop();
    };
  }, [client, isEnabled, change]);

  const accept = useCallback((card: Approval) => watch.current?.accept(card), []);
  const decide = useCallback<QueueState['decide']>(
    async ({ id, digest = '' }, decision) => {
      const decided = await client.approvals.decide(id, { ...decision, digest });
      accept(decided);
      return decided;
    },
    [client, accept],
  );
  return useMemo(() => ({ cards, error, looks, decide, accept }), [cards, error, looks, decide, accept]);
}
