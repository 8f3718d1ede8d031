import { useQueryClient } from '@tanstack/react-query';
import { CheckCheck, Inbox } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { type Approval, headlineOf, searchFor } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { Empty, Loaded } from '../../shared/states.js';
import { Opened } from '../decision/just-opened.js';
import { CardPage } from './card-page.js';
import { Filter, useFilter } from '../parts/filter.js';
import { isReviewer, wantsDecisionFrom } from '../parts/rights.js';
import { SearchBox } from '../parts/search-box.js';
import { Split } from '../parts/split.js';
import { CardList } from './card-list.js';
import { JustDecided } from './just-decided.js';
import { useLiveCards } from '../parts/live-cards.js';
import { NoticesSwitch } from '../parts/notices.js';
import { Steady } from './steady.js';
import { byUrgency } from './urgency.js';
import { Blank } from '../parts/blank.js';
import { Exact } from '../../shared/text/exact.js';
import { cardsAround } from './next-card.js';

const FILTERS = { mine: 'For me', open: 'All open', decided: 'Decided' };

const textOf = (card: Approval): string =>
  [headlineOf(card), card.userId, card.userName, card.agent, card.tool, card.rule].join(' | ');

export function QueuePage(): ReactNode {
  const { client, user } = useAccount();
  const { id } = useParams<{ id?: string }>();
  const [, navigate] = useLocation();
  const queries = useQueryClient();
  const live = useLiveCards();
  const filter = useFilter(FILTERS, isReviewer(user) ? 'mine' : 'open');
  const [words, setWords] = useState('');
  const [last, setLast] = useState<{ card: Approval; nextId: string }>();
  const hrefOf = (cardId: string): string => `/cards/${cardId}${filter.search}`;

  const open = useMemo(() => byUrgency(live.data?.filter(({ status }) => status === 'pending') ?? []), [live.data]);
  // As of when the reviewer last picked a card themselves: they have passed over whatever was there then.
  const [picked, setPicked] = useState<{ id?: string; newest: string }>({ newest: '' });
  if (live.data && picked.id !== id && last?.nextId !== id) setPicked({ id, newest: live.data.at(-1)?.id ?? '' });
  const isMine = filter.current === 'mine';
  const shown = useMemo(() => {
    const matches = searchFor(words);
    return open.filter((card) => (!isMine || wantsDecisionFrom(user, card)) && (!words || matches(textOf(card))));
  }, [open, isMine, user, words]);
  const closedCount = (live.data?.length ?? 0) - open.length;
  useEffect(() => {
    if (closedCount) void queries.invalidateQueries({ queryKey: ['decided'] });
  }, [queries, closedCount]);

  const openNext = (card: Approval): void => {
    const { before, after } = cardsAround(card, shown, user);
    const next = after[0] ?? before[0];
    if (!next) return;
    setLast({ card, nextId: next.id });
    navigate(hrefOf(next.id));
  };
  const current = open.find((card) => card.id === id);
  const moreUrgent =
    current && last && cardsAround(current, shown, user).before.find((card) => card.id > picked.newest);

  const listOfOpen = (cards: Approval[]): ReactNode => {
    if (cards.length > 0) return <CardList cards={cards} currentId={id} hrefOf={hrefOf} />;
    if (open.length === 0)
      return (
        <Blank icon={CheckCheck} title="Nothing is waiting">
          New cards appear here at once.
        </Blank>
      );
    if (words) return <Empty title="No card matches" />;
    return <Empty title="Nothing is waiting for you">Cards that others must decide are under “All open”.</Empty>;
  };

  const list = (
    <>
      <div className="list-head">
        <Filter state={filter} />
        <NoticesSwitch />
      </div>
      {filter.current === 'decided' ? (
        <Paged
          queryKey={['decided']}
          read={(page) => client.approvals.list({ ...page, open: false, order: 'newest' })}
          empty={<Empty title="Nothing has been decided yet" />}
        >
          {(cards, more) => <CardList cards={cards} currentId={id} hrefOf={hrefOf} onEnd={more} />}
        </Paged>
      ) : (
        <>
          <SearchBox label="Filter by words, user, tool or rule" value={words} onChange={setWords} />
          <Loaded query={live}>
            {() => (
              <Steady key={filter.current + words} cards={shown}>
                {listOfOpen}
              </Steady>
            )}
          </Loaded>
        </>
      )}
    </>
  );
  const placeholder = (
    <Blank icon={Inbox} title="Pick a card">
      Or press J. It opens beside the conversation that led to it.
    </Blank>
  );
  return (
    <Split name="Queue" listHref={`/${filter.search}`} list={list} placeholder={placeholder}>
      {id && (
        <>
          <div role="status">
            {last?.nextId === id && <JustDecided decided={last.card} hrefOf={hrefOf} />}
            {last?.nextId === id && moreUrgent && (
              <p className="banner warn">
                A more urgent card has come:{' '}
                <Link href={hrefOf(moreUrgent.id)}>
                  <Exact text={headlineOf(moreUrgent)} />
                </Link>
              </p>
            )}
          </div>
          <Opened key={id} byItself={last?.nextId === id}>
            <CardPage id={id} onDecided={openNext} />
          </Opened>
        </>
      )}
    </Split>
  );
}
