import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { SessionQuery } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { Filter, useFilter } from '../filter.js';
import { Split } from '../split.js';
import { SessionBadges } from './session-badges.js';
import { SessionPage } from './session-page.js';

const FILTERS = {
  all: 'All',
  attention: 'Need a person',
  human: 'With a person',
  running: 'Running',
  waiting: 'Waiting',
  idle: 'Idle',
};

function queryFor(filter: keyof typeof FILTERS): Partial<SessionQuery> {
  if (filter === 'attention') return { needsPerson: true };
  return filter === 'all' ? {} : { status: filter };
}

export function SessionsPage(): ReactNode {
  const { client } = useAccount();
  const { id } = useParams<{ id?: string }>();
  const filter = useFilter(FILTERS, 'all');
  const list = (
    <>
      <Filter state={filter} />
      <Paged
        queryKey={['sessions', 'list', filter.current]}
        read={(page) => client.sessions.list({ ...page, ...queryFor(filter.current) })}
        refreshEveryMs={4000}
        empty={<Empty title="No sessions here" />}
      >
        {(sessions) => (
          <ul className="items">
            {sessions.map((session) => (
              <li key={session.id}>
                <Link href={`/sessions/${session.id}${filter.search}`} aria-current={session.id === id && 'page'}>
                  <strong className="headline">
                    <bdi>{session.userId}</bdi>
                  </strong>
                  {typeof session.metadata.title === 'string' && (
                    <span className="one-line" dir="auto">
                      {session.metadata.title}
                    </span>
                  )}
                  <span className="quiet">
                    {session.agent} · <Time at={session.updatedAt} />
                  </span>
                  <SessionBadges session={session} />
                </Link>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
  const placeholder = <Empty title="Pick a session">You can follow it live, or take it over.</Empty>;
  return (
    <Split name="Sessions" listHref={`/sessions${filter.search}`} list={list} placeholder={placeholder}>
      {id && <SessionPage key={id} id={id} />}
    </Split>
  );
}
