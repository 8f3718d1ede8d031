import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Approval, type ApprovalQuery, closingOf, headlineOf, standingOf } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { PagedRows } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { Edits } from '../parts/edits.js';
import { useNewest } from '../parts/live-cards.js';
import { CustomerName } from '../parts/customer-name.js';

function ClosedCard({ card: read }: { card: Approval }): ReactNode {
  const card = useNewest(read);
  const { id, agent, rule, resolvedAt, createdAt } = card;
  return (
    <div className="record">
      <div>
        <Link href={`/cards/${id}?show=decided`}>
          <Exact text={headlineOf(card)} />
        </Link>
        <p>{closingOf(card)}</p>
        <Edits card={card} />
        <p className="quiet">
          {agent}
          {card.kind !== 'lesson' && (
            <>
              {' '}
              for <CustomerName of={card} />
            </>
          )}
          {rule && ` · rule “${rule}”`} · <Time at={resolvedAt ?? createdAt} />
        </p>
      </div>
      <Badge label={standingOf(card)} />
    </div>
  );
}

/** Who decided what, and what then ran. Newest first. */
export function ClosedCards({
  filter,
}: {
  filter: Pick<ApprovalQuery, 'sessionId' | 'text' | 'from' | 'to'>;
}): ReactNode {
  const { client } = useAccount();
  return (
    <PagedRows
      queryKey={['decided', filter]}
      read={(page) => client.approvals.list({ ...page, ...filter, open: false, order: 'newest' })}
      empty={
        <Empty title={Object.values(filter).some(Boolean) ? 'No closed card matches' : 'No card has closed yet'} />
      }
    >
      {(card) => <ClosedCard card={card} />}
    </PagedRows>
  );
}
