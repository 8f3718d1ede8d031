import { type ReactNode, useState } from 'react';
import type { Client } from 'countersign/client';
import { useQueue } from 'countersign/react';

export function Queue({ client }: { client: Client }): ReactNode {
  const { cards = [], error, decide } = useQueue(client);
  const [failure, setFailure] = useState<Error>();
  const open = cards.filter(
    ({ status, kind, action }) => status === 'pending' && kind === 'tool' && action === 'review',
  );
  return (
    <section aria-label="Queue">
      {(error ?? failure)?.message}
      {open.map((card) => (
        <p key={card.id}>
          {card.tool} <code>{JSON.stringify(card.arguments)}</code>
          <button onClick={() => void decide(card, { decision: 'approve' }).catch(setFailure)}>Approve</button>
        </p>
      ))}
    </section>
  );
}
