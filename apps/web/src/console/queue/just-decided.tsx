import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { newestOf } from '@app/client';
import type { Approval } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Badge } from '../parts/badge.js';
import { headlineOf, standingOf } from '../parts/card-words.js';
import { useCard } from '../card/use-card.js';
import { OUTCOMES } from '../parts/outcomes.js';

/** The reviewer has moved on to the next card, so this is where they learn that an approved call did not run. */
export function JustDecided({ decided, href }: { decided: Approval; href: string }): ReactNode {
  const card = newestOf(useCard(decided.id).data, decided);
  const { outcome } = card.execution;
  return (
    <p className="banner neutral">
      Just decided:{' '}
      <Link href={href}>
        <Exact text={headlineOf(card)} />
      </Link>{' '}
      <Badge label={standingOf(card)} /> {card.status === 'approved' && outcome && <Badge label={OUTCOMES[outcome]} />}
    </p>
  );
}
