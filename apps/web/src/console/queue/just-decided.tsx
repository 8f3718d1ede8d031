import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { newestOf } from '@app/client';
import { type Approval, headlineOf, standingOf } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Badge } from '../parts/badge.js';
import { useCard } from '../card/use-card.js';
import { useFollower } from '../parts/live-cards.js';

/** The reviewer has moved on to the next card, so this is where they learn that an approved call did not run. */
export function JustDecided({ decided, hrefOf }: { decided: Approval; hrefOf: (id: string) => string }): ReactNode {
  const card = newestOf(useCard(decided.id).data, decided);
  const follower = useFollower(card);
  return (
    <p className="banner neutral">
      {card.status === 'pending' ? 'Still open:' : 'Just decided:'}{' '}
      <Link href={hrefOf(card.id)}>
        <Exact text={headlineOf(card)} />
      </Link>{' '}
      <Badge label={standingOf(card)} />{' '}
      {follower && <Link href={hrefOf(follower.id)}>Open the card that follows it</Link>}
    </p>
  );
}
