import type { ReactNode } from 'react';
import { type Approval, headlineOf, standingOf } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { DecisionPanel } from '../decision/decision-panel.js';
import { Countdown } from './countdown.js';
import { Lookers, useLookAt } from './lookers.js';
import { Closing } from './closing.js';
import { Terms } from './terms.js';
import { CardFoot } from './card-foot.js';

export type OnDecided = (card: Approval) => void;

/** So that the arrow keys scroll the card, and a screen reader announces it. Someone who is typing is left alone. */
function takeFocus(card: HTMLElement | null): void {
  if (!document.activeElement?.matches('input')) card?.focus({ preventScroll: true, focusVisible: false });
}

interface Props {
  card: Approval;
  byline: ReactNode;
  onDecided: OnDecided;
  children: ReactNode;
}

/** What every kind of card has, around what is to be decided. */
export function CardFrame({ card, byline, onDecided, children }: Props): ReactNode {
  useLookAt(card.id);
  return (
    <article ref={takeFocus} className="card" aria-label="Card" tabIndex={0}>
      <div className="review-context stack">
        <header className="stack tight">
          <p className="row">
            <Badge label={standingOf(card)} />
            {card.status === 'pending' && card.expiresAt && <Countdown to={card.expiresAt} />}
            <Lookers cardId={card.id} />
          </p>
          <h1>
            <Exact text={headlineOf(card)} />
          </h1>
          <p className="quiet">
            {byline} · <Time at={card.createdAt} />
          </p>
        </header>
        <Closing card={card} />
        {children}
        <Terms card={card} />
      </div>
      <CardFoot isOpen={card.status === 'pending'}>
        <DecisionPanel card={card} onDecided={onDecided} />
      </CardFoot>
    </article>
  );
}
