import { type QueryKey, useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import type { Page } from '@app/protocol';
import { Loaded } from './states.js';

interface Source<Item> {
  queryKey: QueryKey;
  read: (page: { cursor?: string; limit: number }) => Promise<Page<Item>>;
  /** For a list that has no live feed. */
  refreshEveryMs?: number;
}

interface Props<Item> extends Source<Item> {
  empty: ReactNode;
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
