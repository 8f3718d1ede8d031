import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { Empty, Problem } from '../../shared/states.js';
import { Blank } from '../parts/blank.js';
import { Filter } from '../parts/filter.js';
import { Split } from '../parts/split.js';
import { SessionList } from './session-list.js';
import { SessionPage } from './session-page.js';
import { SessionSearch } from './session-search.js';
import { SESSION_LISTS, useLiveSessions } from './use-live-sessions.js';
import { SHOWS, useSessionFilters } from './use-session-filters.js';

export function SessionsPage(): ReactNode {
  const { client } = useAccount();
  const { id } = useParams<{ id?: string }>();
  const filters = useSessionFilters();
  const { fields, choose, query, search } = filters;
  const feedError = useLiveSessions();
  const list = (
    <>
      <div className="list-head session-filter">
        <Filter state={{ names: SHOWS, current: fields.show, choose: (show) => choose({ show }) }} />
      </div>
      <SessionSearch filters={filters} />
      <Problem error={feedError} />
      <Paged
        queryKey={[...SESSION_LISTS, query]}
        read={(page) => client.sessions.list({ ...page, ...query })}
        empty={<Empty title={query.search ? 'No session matches' : 'No sessions here'} />}
      >
        {(sessions, more) => <SessionList sessions={sessions} currentId={id} search={search} onEnd={more} />}
      </Paged>
    </>
  );
  const placeholder = (
    <Blank icon={MessagesSquare} title="Pick a session">
      You can follow it live, or take it over.
    </Blank>
  );
  return (
    <Split name="Sessions" listHref={`/sessions${search}`} list={list} placeholder={placeholder}>
      {id && <SessionPage key={id} id={id} />}
    </Split>
  );
}
