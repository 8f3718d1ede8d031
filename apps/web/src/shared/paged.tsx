import { type QueryKey, useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '@app/protocol';
import { Loaded } from './states.js';

interface Props<Item> {
  queryKey: QueryKey;
  read: (page: { cursor?: string; limit: number }) => Promise<Page<Item>>;
  /** For a list that has no live feed. */
  refreshEveryMs?: number;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** A list that is read a page at a time, with its loading, empty and error states. */
export function Paged<Item>({ queryKey, read, refreshEveryMs, empty, children }: Props<Item>): ReactNode {
  const { data, error, refetch, hasNextPage, isFetchingNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read({ cursor: pageParam, limit: 50 }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: refreshEveryMs,
  });
  return (
    <>
      <Loaded query={{ data: data?.pages.flatMap(({ items }) => items), error, refetch }}>
        {(items) => (items.length > 0 ? children(items) : empty)}
      </Loaded>
      {hasNextPage && (
        <button className="plain" disabled={isFetchingNextPage} onClick={() => void fetchNextPage()}>
          Show more
        </button>
      )}
    </>
  );
}
