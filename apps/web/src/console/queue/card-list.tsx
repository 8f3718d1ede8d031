import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Approval } from '@app/protocol';
import { idOf, Rows } from '../../shared/rows.js';
import { Exact } from '../../shared/text/exact.js';
import { Time, useNow } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { claimantOf, headlineOf, standingOf } from '../parts/card-words.js';
import { useListKeys } from '../keys/use-list-keys.js';
import { Countdown } from '../card/countdown.js';
import { Lookers } from '../card/lookers.js';
import { CustomerName } from '../parts/customer-name.js';

/** Its badges keep to one line, so that a row never changes height and moves those below it. */
function CardRow({ card }: { card: Approval }): ReactNode {
  const claimant = claimantOf(card, useNow());
  const isOpen = card.status === 'pending';
  return (
    <>
      <strong className="headline">
        <Exact text={headlineOf(card)} />
      </strong>
      <span className="byline">
        <span className="quiet one-line">
          {card.kind === 'lesson' ? 'Learning' : <CustomerName of={card} />} · {card.agent} ·{' '}
          <Time at={card.resolvedAt ?? card.createdAt} />
        </span>
        {isOpen && (claimant ? <Badge label={[`${claimant.name} has it`, 'info']} /> : <Lookers cardId={card.id} />)}
      </span>
      <span className="badges one-line">
        <Badge label={standingOf(card)} />
        {isOpen && card.escalation?.done && <Badge label={['Escalated', 'bad']} />}
        {isOpen && card.expiresAt && <Countdown to={card.expiresAt} />}
      </span>
    </>
  );
}

interface Props {
  cards: Approval[];
  currentId: string | undefined;
  hrefOf: (id: string) => string;
  onEnd?: () => void;
}

export function CardList({ cards, currentId, hrefOf, onEnd }: Props): ReactNode {
  useListKeys(cards, currentId, hrefOf);
  return (
    <Rows items={cards} keyOf={idOf} currentKey={currentId} onEnd={onEnd}>
      {(card) => (
        <Link href={hrefOf(card.id)} aria-current={card.id === currentId && 'page'}>
          <CardRow card={card} />
        </Link>
      )}
    </Rows>
  );
}
