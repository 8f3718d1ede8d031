import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Approval, closingOf, executionOf, standingOf } from '@app/protocol';

import { useFollower } from '../parts/live-cards.js';

/** Who closed the card, and what then became of its call. */
export function Closing({ card }: { card: Approval }): ReactNode {
  const next = useFollower(card);
  if (card.status === 'pending') return null;
  return (
    <div className={`callout stack tight ${standingOf(card)[1]}`} role="status">
      <strong>{closingOf(card)}</strong>
      {card.callId && <p>The call: {executionOf(card)[0]}</p>}
      {card.execution.waitsFor === 'server' && <p>It goes on when the server is back.</p>}
      {next && <Link href={`/cards/${next.id}`}>Open the card that follows it</Link>}
    </div>
  );
}
