import { useQueryClient } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Delivery, type DeliveryStatus, type Label, LESSONS_SESSION } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { PagedRows } from '../../shared/paged.js';
import { Empty, Problem } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useAction } from '../../shared/use-action.js';
import { Badge } from '../parts/badge.js';
import { Filter, useFilter } from '../parts/filter.js';
import { FailingPlaces, placeOf } from './failing.js';

const FILTERS = { all: 'All', pending: 'Pending', failed: 'Failed', delivered: 'Delivered' };

const STATUSES: Record<DeliveryStatus, Label> = {
  pending: ['Pending', 'warn'],
  delivered: ['Delivered', 'good'],
  failed: ['Failed', 'bad'],
  skipped: ['Not needed', 'neutral'],
};

function DeliveryRow({ delivery }: { delivery: Delivery }): ReactNode {
  const { id, sessionId, channel, url, type, status, attempts, lastError, nextAttemptAt, createdAt } = delivery;
  const { client } = useAccount();
  const queries = useQueryClient();
  const resend = useAction({
    mutationFn: () => client.deliveries.resend(id),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['deliveries'] }),
  });
  return (
    <div className="record">
      <div>
        <p className="row">
          <code>{type}</code> <Badge label={STATUSES[status]} />
        </p>
        <p className="quiet">
          {placeOf({ channel, url })} · <Time at={createdAt} /> · {attempts} {attempts === 1 ? 'attempt' : 'attempts'}
          {sessionId > LESSONS_SESSION && (
            <>
              {' '}
              · <Link href={`/sessions/${sessionId}`}>Session</Link>
            </>
          )}
        </p>
        {lastError && <p>{lastError}</p>}
        {status === 'pending' && nextAttemptAt && (
          <p className="quiet">
            Next attempt: <Time at={nextAttemptAt} />
          </p>
        )}
        <Problem error={resend.error} />
      </div>
      <button disabled={resend.isPending} onClick={() => resend.mutate()}>
        <RotateCw /> Resend
      </button>
    </div>
  );
}

export function Deliveries(): ReactNode {
  const { client } = useAccount();
  const filter = useFilter(FILTERS, 'all');
  const status = filter.current === 'all' ? undefined : filter.current;
  return (
    <>
      <FailingPlaces />
      <Filter state={filter} />
      <PagedRows
        queryKey={['deliveries', status]}
        read={(page) => client.deliveries.list({ ...page, status })}
        refreshEveryMs={4000}
        empty={<Empty title="No deliveries here">They are set up under “webhooks” and “notify” in the config.</Empty>}
      >
        {(delivery) => <DeliveryRow delivery={delivery} />}
      </PagedRows>
    </>
  );
}
