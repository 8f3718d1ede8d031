import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Approval } from '@app/protocol';
import { OUTCOMES } from '../parts/outcomes.js';
import { useLiveCards } from '../parts/live-cards.js';
import { closingOf, STATUSES } from '../parts/card-words.js';

function executionOf({ execution: { status, outcome, waitsFor } }: Approval): string {
  if (outcome) return OUTCOMES[outcome][0];
  if (waitsFor === 'result') return 'Started, and waiting for its result';
  if (waitsFor === 'server') return 'Not started, because its MCP server is down. It goes on when the server is back.';
  return status === 'running' ? 'Running' : 'Not started yet';
}

/** Who closed the card, and what then became of its call. */
export function Closing({ card }: { card: Approval }): ReactNode {
  const next = useLiveCards().data?.find(({ id, callId }) => callId && callId === card.callId && id > card.id);
  if (card.status === 'pending') return null;
  return (
    <div className={`callout stack tight ${STATUSES[card.status][1]}`} role="status">
      <strong>{closingOf(card)}</strong>
      {card.callId && <p>The call: {executionOf(card)}</p>}
      {next && <Link href={`/cards/${next.id}`}>Open the card that follows it</Link>}
    </div>
  );
}
