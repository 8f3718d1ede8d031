import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Approval, headlineOf, NEEDS_REVIEW, standingOf } from '@app/protocol';
import { idOf, Rows } from '../../shared/rows.js';
import { Exact } from '../../shared/text/exact.js';
import { Time, useNow } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { claimantOf } from '../parts/claims.js';
import { useListKeys } from '../keys/use-list-keys.js';
import { Countdown } from '../card/countdown.js';
import { Lookers } from '../card/lookers.js';
import { CustomerName } from '../parts/customer-name.js';
import { Avatar } from '../parts/avatar.js';
import { Presence } from '../card/presence.js';
import { counted } from '../parts/figures.js';
import { useNewest } from '../parts/live-cards.js';

/** Always two lines, so that a row never changes height and moves those below it. */
function CardRow({ card: read }: { card: Approval }): ReactNode {
  const card = useNewest(read);
  const claimant = claimantOf(card, useNow());
  const isOpen = card.status === 'pending';
  const isLesson = card.kind === 'lesson';
  const standing = standingOf(card);
  return (
    <>
      <Avatar name={isLesson ? card.agent : (card.userName ?? card.userId)} />
      <span className="byline">
        <strong className="one-line" title={headlineOf(card)}>
          <Exact text={headlineOf(card)} />
        </strong>
        {isOpen &&
          (claimant ? <Presence icon={Hand}>{`${claimant.name} has it`}</Presence> : <Lookers cardId={card.id} />)}
      </span>
      <span className="byline">
        <span className="quiet one-line">
          {isLesson ? 'Learning' : <CustomerName of={card} />} · {card.agent} ·{' '}
          <Time at={card.resolvedAt ?? card.createdAt} />
        </span>
        {standing !== NEEDS_REVIEW && <Badge label={standing} />}
        {isOpen && !!card.findings?.length && <Badge label={[counted(card.findings.length, 'finding'), 'bad']} />}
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
