import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Approval } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { PagedRows } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { closingOf, headlineOf, standingOf } from '../parts/card-words.js';
import { OUTCOMES } from '../parts/outcomes.js';
import { CustomerName } from '../parts/customer-name.js';

function ClosedCard({ card }: { card: Approval }): ReactNode {
  const { id, agent, rule, execution, resolvedAt, createdAt } = card;
  return (
    <div className="record">
      <div>
        <Link href={`/cards/${id}?show=decided`}>
          <Exact text={headlineOf(card)} />
        </Link>
        <p>{closingOf(card)}</p>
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
      <Badge label={execution.outcome ? OUTCOMES[execution.outcome] : standingOf(card)} />
    </div>
  );
}

/** Who decided what, and what then ran. Newest first. */
export function ClosedCards({ sessionId }: { sessionId: string | undefined }): ReactNode {
  const { client } = useAccount();
  return (
    <PagedRows
      queryKey={['decided', { sessionId }]}
      read={(page) => client.approvals.list({ ...page, sessionId, open: false, order: 'newest' })}
      empty={<Empty title={sessionId ? 'No card of this session has closed' : 'No card has closed yet'} />}
    >
      {(card) => <ClosedCard card={card} />}
    </PagedRows>
  );
}
