import type { Client } from '@app/client';
import { allItems, fullPage, type Page, type PageQuery, type SessionEvent } from '@app/protocol';
import type { ListOptions } from './options.js';
import { printJson, printNote } from './print.js';
import { type Columns, printTable } from './table.js';

type Read<Item> = (query: Partial<PageQuery>) => Promise<Page<Item>>;

const LARGEST_PAGE = 500;

export function readAll<Item>(read: Read<Item>, start?: string): Promise<Item[]> {
  return allItems((cursor = start) => read({ cursor, limit: LARGEST_PAGE }));
}

export function eventsOf({ sessions }: Client, sessionId: string): Promise<SessionEvent[]> {
  return allItems((cursor) => sessions.events(sessionId, { after: Number(cursor ?? 0) }));
}

/** Prints what a `list` command was asked for. `none` is said in place of an empty table. */
export async function printList<Item>(
  { json, all, cursor, limit }: ListOptions,
  { read, columns, none }: { read: Read<Item>; columns: Columns<Item>; none: string },
): Promise<void> {
  const page = all ? { items: await readAll(read, cursor), nextCursor: null } : await fullPage({ cursor, limit }, read);
  if (json) return printJson(page);
  if (page.items.length === 0) return printNote(none);
  printTable(page.items, columns);
  if (page.nextCursor) printNote(`There are more. Pass --all, or --cursor ${page.nextCursor}.`);
}
