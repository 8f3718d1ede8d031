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

/** Pages by id, so a page costs the same however deep it lies. */
export async function readPage<Row extends { id: string }>(
  query: SelectQueryBuilder<Row>,
  { cursor, limit }: PageQuery,
  order: 'ASC' | 'DESC',
): Promise<Page<Row>> {
  if (cursor) query.andWhere(`${query.alias}.id ${order === 'ASC' ? '>' : '<'} :cursor`, { cursor });
  const rows = await query
    .orderBy(`${query.alias}.id`, order)
    .limit(limit + 1)
    .getMany();
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}
