import type { SelectQueryBuilder } from 'typeorm';
import type { Page, PageQuery } from '@app/protocol';

/** Adds `column = value` for each value that is given. */
export function whereEqual<Row extends object>(
  query: SelectQueryBuilder<Row>,
  values: { [Column in keyof Row]?: Row[Column] },
): SelectQueryBuilder<Row> {
  for (const [column, value] of Object.entries(values)) {
    if (value !== undefined) query.andWhere(`${query.alias}.${column} = :${column}`, { [column]: value });
  }
  return query;
}

/** Far below what may pile up for a socket. */
const PAGE_BYTES = 1_000_000;
const FIRST_READ = 32;

export interface Filled<Row> {
  items: Row[];
  hasMore: boolean;
}

/**
 * Takes rows until it has `limit`, or until one more would take their JSON past a page's bytes. It always takes the
 * first. `read` gives up to `count` rows after `last`, and is asked for about as many as seem to fit, so that large
 * rows are not fetched only to be dropped.
 */
export async function fillPage<Row>(
  limit: number,
  read: (count: number, last: Row | undefined) => Promise<Row[]>,
): Promise<Filled<Row>> {
  const items: Row[] = [];
  let bytes = 0;
  for (;;) {
    const likelyToFit = bytes > 0 ? Math.ceil(((PAGE_BYTES - bytes) * items.length) / bytes) : FIRST_READ;
    // One more says whether the list goes on.
    const count = Math.min(limit - items.length, Math.max(0, likelyToFit)) + 1;
    const rows = await read(count, items.at(-1));
    for (const row of rows) {
      bytes += Buffer.byteLength(JSON.stringify(row));
      if (items.length === limit || (bytes > PAGE_BYTES && items.length > 0)) return { items, hasMore: true };
      items.push(row);
    }
    if (rows.length < count) return { items, hasMore: false };
  }
}

/** For a list whose cursor is the id of a row. `read` gives up to `count` rows after that one. */
export async function pageById<Row extends { id: string }>(
  { cursor, limit }: PageQuery,
  read: (count: number, cursor: string | undefined) => Promise<Row[]>,
): Promise<Page<Row>> {
  const { items, hasMore } = await fillPage<Row>(limit, (count, last) => read(count, last?.id ?? cursor));
  return { items, nextCursor: hasMore ? (items.at(-1)?.id ?? null) : null };
}

type Order = 'ASC' | 'DESC';

/** A `read` for `pageById`. */
export function readerOf<Row extends { id: string }>(
  query: SelectQueryBuilder<Row>,
  order: Order,
): (count: number, cursor: string | undefined) => Promise<Row[]> {
  return (count, cursor) => {
    const rest = query.clone();
    if (cursor) rest.andWhere(`${query.alias}.id ${order === 'ASC' ? '>' : '<'} :cursor`, { cursor });
    return rest.orderBy(`${query.alias}.id`, order).limit(count).getMany();
  };
}

/** Pages by id, so a page costs the same however deep it lies. */
export function readPage<Row extends { id: string }>(
  query: SelectQueryBuilder<Row>,
  page: PageQuery,
  order: Order,
): Promise<Page<Row>> {
  return pageById(page, readerOf(query, order));
}
