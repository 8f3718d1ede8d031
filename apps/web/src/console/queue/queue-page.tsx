import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useParams } from 'wouter';
import type { Approval } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { Empty, Loaded } from '../../shared/states.js';
import { CardPage } from '../card/card-page.js';
import { Filter, useFilter } from '../filter.js';
import { isReviewer, wantsDecisionFrom } from '../rights.js';
import { Split } from '../split.js';
import { CardList } from './card-list.js';
import { useLiveCards } from './live-cards.js';

const FILTERS = { mine: 'For me', open: 'All open', decided: 'Decided' };

export function QueuePage(): ReactNode {
  const { client, user } = useAccount();
  const { id } = useParams<{ id?: string }>();
  const queries = useQueryClient();
  const live = useLiveCards();
  const filter = useFilter(FILTERS, isReviewer(user) ? 'mine' : 'open');

  const closedCount = live.data?.filter(({ status }) => status !== 'pending').length;
  useEffect(() => {
    if (closedCount) void queries.invalidateQueries({ queryKey: ['decided'] });
  }, [queries, closedCount]);

  const listOf = (cards: Approval[]): ReactNode => <CardList cards={cards} currentId={id} search={filter.search} />;
  const openAmong = (cards: Approval[]): ReactNode => {
    const open = cards.filter(({ status }) => status === 'pending');
    const shown = filter.current === 'mine' ? open.filter((card) => wantsDecisionFrom(user, card)) : open;
    if (shown.length > 0) return listOf(shown);
    if (open.length === 0) return <Empty title="Nothing is waiting">New cards appear here at once.</Empty>;
    return <Empty title="Nothing is waiting for you">Cards that others must decide are under “All open”.</Empty>;
  };

  const list = (
    <>
      <Filter state={filter} />
      {filter.current === 'decided' ? (
        <Paged
          queryKey={['decided']}
          read={(page) => client.approvals.list({ ...page, open: false, order: 'newest' })}
          empty={<Empty title="Nothing has been decided yet" />}
        >
          {listOf}
        </Paged>
      ) : (
        <Loaded query={live}>{openAmong}</Loaded>
      )}
    </>
  );
  const placeholder = <Empty title="Pick a card">It opens here, beside the conversation that led to it.</Empty>;
  return (
    <Split name="Queue" listHref={`/${filter.search}`} list={list} placeholder={placeholder}>
      {id && <CardPage key={id} id={id} />}
    </Split>
  );
}
