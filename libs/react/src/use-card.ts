import { useEffect } from 'react';
import { type CardEntry, type Client, untilAnswered } from '@app/client';
import type { Approval } from '@app/protocol';
import { useKeyed } from './use-keyed.js';

export interface CardState {
  /** Undefined until it has been read. */
  card?: Approval;
  error?: Error;
  /** The customer's answer. `approve` and `reject` are for a card whose `action` is `confirm`, and bind to it as shown. */
  answer: (decision: 'approve' | 'reject' | 'withdraw') => Promise<Approval>;
}

/** The card behind an entry of a conversation, read again whenever it changes. */
export function useCard(client: Client, { approvalId, changedSeq }: CardEntry): CardState {
  const [{ card, error }, change] = useKeyed<Omit<CardState, 'answer'>>(client, approvalId, {});
  useEffect(() => {
    let isOver = false;
    untilAnswered(() => client.approvals.get(approvalId), { isClosed: () => isOver, waitsForSignIn: true }).then(
      (read) => isOver || change({ card: read, error: undefined }),
      (refusal: Error) => isOver || change({ error: refusal }),
    );
    return () => {
      isOver = true;
    };
  }, [client, approvalId, changedSeq, change]);
  const answer: CardState['answer'] = (decision) =>
    decision === 'withdraw'
      ? client.approvals.withdraw(approvalId)
      : client.approvals.decide(approvalId, { decision, digest: card?.digest ?? '' });
  return { card, error, answer };
}
