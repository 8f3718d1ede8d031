import { type QueryKey, useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import type { Page } from '@app/protocol';
import { idOf, Rows } from './rows.js';
import { Loaded } from './states.js';

interface ListProps<Item> {
  queryKey: QueryKey;
  read: (page: { cursor?: string; limit: number }) => Promise<Page<Item>>;
  /** For a list that has no live feed. */
  refreshEveryMs?: number;
  empty: ReactNode;
}

interface Props<Item> extends ListProps<Item> {
  /** `more` reads the next page, and is missing when there is none to ask for. */
  children: (items: Item[], more?: () => void) => ReactNode;
}

/** A list that is read a page at a time, with its loading, empty and error states. */
export function Paged<Item>({ queryKey, read, refreshEveryMs, empty, children }: Props<Item>): ReactNode {
  const { data, error, refetch, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read({ cursor: pageParam, limit: pageParam ? 500 : 50 }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: refreshEveryMs,
  });
  const all = useMemo(() => data?.pages.flatMap(({ items }) => items), [data]);
  const more = hasNextPage && !isFetching && !error ? () => void fetchNextPage({ cancelRefetch: false }) : undefined;
  return (
    <Loaded query={{ data: all, error, refetch }}>
      {(items) => (items.length > 0 ? children(items, more) : empty)}
    </Loaded>
  );
}

/** As `Paged`, a row to an item. The next page is read when the last row comes into reach. */
export function PagedRows<Item extends { id: string }>({
  children,
  ...list
}: ListProps<Item> & { children: (item: Item) => ReactNode }): ReactNode {
  return (
    <Paged {...list}>
      {(items, more) => (
        <Rows items={items} keyOf={idOf} onEnd={more}>
          {children}
        </Rows>
      )}
    </Paged>
  );
}
