import { z } from 'zod';

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

const DEFAULT_LIMIT = 100;
const MAX_LIMIT = 500;

/** A limit past the largest page gives the largest page. */
export const limitSchema = z.coerce
  .number()
  .int()
  .min(1)
  .overwrite((limit) => Math.min(limit, MAX_LIMIT))
  .default(DEFAULT_LIMIT);

export const pageQuerySchema = z.object({
  cursor: z
    .string()
    .regex(/^[a-z]+_[0-9a-f]{32}$/, 'must be a nextCursor from an earlier page')
    .optional(),
  limit: limitSchema,
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

export const pageSchema = <Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>> =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable() });

export function mapPage<From, To>(page: Page<From>, map: (item: From) => To): Page<To> {
  return { items: page.items.map(map), nextCursor: page.nextCursor };
}

/** Every item of a paged list. */
export async function* allPages<Item>(read: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    yield* page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

/** As `allPages`, for a list that is wanted whole. */
export async function allItems<Item>(read: (cursor?: string) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of allPages(read)) items.push(item);
  return items;
}

/** As many items as a page of `limit` would hold if their size did not cut it short, and the cursor that follows them. */
export async function fullPage<Item>(
  query: PageQuery,
  read: (query: PageQuery) => Promise<Page<Item>>,
): Promise<Page<Item>> {
  const wanted = Math.min(query.limit, MAX_LIMIT);
  let { items, nextCursor } = await read(query);
  while (nextCursor && items.length < wanted) {
    const next = await read({ cursor: nextCursor, limit: wanted - items.length });
    [items, nextCursor] = [[...items, ...next.items], next.nextCursor];
  }
  return { items, nextCursor };
}
