import { MessagesSquare } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useParams } from 'wouter';
import type { SessionQuery } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { Empty, Problem } from '../../shared/states.js';
import { Filter, useFilter } from '../parts/filter.js';
import { Split } from '../parts/split.js';
import { SessionList } from './session-list.js';
import { SessionPage } from './session-page.js';
import { SessionSearch } from './session-search.js';
import { SESSION_LISTS, useLiveSessions } from './use-live-sessions.js';
import { Blank } from '../parts/blank.js';

const TYPING_PAUSE_MS = 250;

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
  const feedError = useLiveSessions();
  const [search, setSearch] = useState<Partial<SessionQuery>>({});
  const typing = useRef<ReturnType<typeof setTimeout>>(undefined);
  const searchSoon = (next: Partial<SessionQuery>): void => {
    clearTimeout(typing.current);
    typing.current = setTimeout(() => setSearch(next), TYPING_PAUSE_MS);
  };
  const query = { ...search, ...queryFor(filter.current) };
  const list = (
    <>
      <div className="list-head">
        <Filter state={filter} />
      </div>
      <SessionSearch onSearch={searchSoon} />
      <Problem error={feedError} />
      <Paged
        queryKey={[...SESSION_LISTS, query]}
        read={(page) => client.sessions.list({ ...page, ...query })}
        empty={<Empty title="No sessions here" />}
      >
        {(sessions, more) => <SessionList sessions={sessions} currentId={id} search={filter.search} onEnd={more} />}
      </Paged>
    </>
  );
  const placeholder = (
    <Blank icon={MessagesSquare} title="Pick a session">
      You can follow it live, or take it over.
    </Blank>
  );
  return (
    <Split name="Sessions" listHref={`/sessions${filter.search}`} list={list} placeholder={placeholder}>
      {id && <SessionPage key={id} id={id} />}
    </Split>
  );
}
