import { allPages, type Page, type PageQuery } from '@app/protocol';
import type { ListOptions } from './options.js';
import { printJson, printNote } from './print.js';
import { type Columns, printTable } from './table.js';

type Read<Item> = (query: Partial<PageQuery>) => Promise<Page<Item>>;

const LARGEST_PAGE = 500;

export async function readAll<Item>(read: Read<Item>, start?: string): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of allPages((cursor = start) => read({ cursor, limit: LARGEST_PAGE }))) items.push(item);
  return items;
}

/** Prints what a `list` command was asked for. `none` is said in place of an empty table. */
export async function printList<Item>(
  { json, all, cursor, limit }: ListOptions,
  { read, columns, none }: { read: Read<Item>; columns: Columns<Item>; none: string },
): Promise<void> {
  const page = all ? { items: await readAll(read, cursor), nextCursor: null } : await read({ cursor, limit });
  if (json) return printJson(page);
  if (page.items.length === 0) return printNote(none);
  printTable(page.items, columns);
  if (page.nextCursor) printNote(`There are more. Pass --all, or --cursor ${page.nextCursor}.`);
}
