import { type ReactNode, useState } from 'react';
import type { Approval } from '@app/protocol';
import { useLiveCards } from '../parts/live-cards.js';

interface Props {
  cards: Approval[];
  children: (cards: Approval[]) => ReactNode;
}

/** While the pointer is over the list, no row moves: a new card joins at the end, and a closed one keeps its place. */
export function Steady({ cards, children }: Props): ReactNode {
  const { data: live = [] } = useLiveCards();
  const [held, setHeld] = useState<Approval[]>();
  let shown = cards;
  if (held) {
    const heldIds = new Set(held.map(({ id }) => id));
    const arrived = cards.filter(({ id }) => !heldIds.has(id));
    if (arrived.length > 0) setHeld([...held, ...arrived]);
    const newest = new Map(live.map((card) => [card.id, card]));
    shown = held.map((card) => newest.get(card.id) ?? card);
  }
  return (
    <div className="steady" onPointerMove={() => setHeld(held ?? cards)} onPointerLeave={() => setHeld(undefined)}>
      {children(shown)}
    </div>
  );
}
