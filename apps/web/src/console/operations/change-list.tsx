import type { ReactNode } from 'react';
import { type ChangeQuery, mapPage } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { PagedRows } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { changeOf } from './change-words.js';

/** Newest first. */
export function ChangeList({ range = {} }: { range?: Pick<ChangeQuery, 'from' | 'to'> }): ReactNode {
  const { client } = useAccount();
  return (
    <PagedRows
      queryKey={['changes', range]}
      read={async (page) =>
        mapPage(await client.audit.changes({ ...page, ...range }), (event) => ({
          id: `${event.sessionId}/${event.seq}`,
          event,
        }))
      }
      empty={<Empty title="No change to holds, people, keys or lessons is recorded here" />}
    >
      {({ event }) => (
        <div className="record">
          <div>
            <p>
              <Exact text={changeOf(event)} />
            </p>
            {'reason' in event.data && event.data.reason && (
              <p>
                <span className="quiet">Why:</span> <Exact text={event.data.reason} />
              </p>
            )}
            <p className="quiet">
              <Time at={event.at} />
            </p>
          </div>
        </div>
      )}
    </PagedRows>
  );
}
