import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Approval } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Time, useNow } from '../../shared/time.js';
import { Badge } from '../badge.js';
import { claimantOf, headlineOf, standingOf } from '../card/card-words.js';

interface Props {
  cards: Approval[];
  currentId: string | undefined;
  search: string;
}

export function CardList({ cards, currentId, search }: Props): ReactNode {
  const now = useNow();
  return (
    <ul className="items">
      {cards.map((card) => {
        const claimant = claimantOf(card, now);
        return (
          <li key={card.id}>
            <Link href={`/cards/${card.id}${search}`} aria-current={card.id === currentId && 'page'}>
              <strong className="headline">
                <Exact text={headlineOf(card)} />
              </strong>
              <span className="quiet">
                <bdi>{card.userId}</bdi> · {card.agent} · <Time at={card.resolvedAt ?? card.createdAt} />
              </span>
              <span className="row">
                <Badge label={standingOf(card)} />
                {claimant && <Badge label={[`Claimed by ${claimant.name}`, 'info']} />}
                {card.status === 'pending' && card.expiresAt && (
                  <span className="quiet">
                    expires <Time at={card.expiresAt} />
                  </span>
                )}
              </span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
