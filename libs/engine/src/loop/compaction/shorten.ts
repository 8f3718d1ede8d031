import { cleanText } from '@app/protocol';
import { isCustomerItem } from '../../state/notice-items.js';
import { type Item, plainTextOf } from '../../sdk/items.js';
import type { Entry } from '../../state/transcript.js';
import { sizeOf } from './tokens.js';

export interface Room {
  /** What the history should come down to. */
  target: number;
  /** What it may stay at before the outputs of the latest turns are trimmed too. */
  ceiling: number;
  /** Set aside for a summary. */
  summary: number;
  keepTurns: number;
  /** Whether the outputs that the model has not yet read may be trimmed, when nothing else is left. */
  mayTrimUnread: boolean;
}

export interface Shortened {
  /** To be summarised. */
  dropped: Entry[];
  kept: Entry[];
  trimmed: number;
}

const HEAD_LENGTH = 200;
const WORTH_TRIMMING = 200;

/**
 * The indexes at which a turn starts: a message, or a reply with the results of its calls. A cut at one of them parts
 * no call from its result, and no reasoning from its reply.
 */
function turnStarts(entries: Entry[]): number[] {
  const isFromUser = (item?: Item): boolean => item !== undefined && 'role' in item && item.role === 'user';
  const open = new Set<string>();
  return entries.flatMap(({ item }, index) => {
    const before = entries[index - 1]?.item;
    const follows = !before || isFromUser(before) || before.type === 'function_call_result';
    const isStart = open.size === 0 && (follows || isFromUser(item));
    if (item.type === 'function_call') open.add(item.callId);
    if (item.type === 'function_call_result') open.delete(item.callId);
    return isStart ? [index] : [];
  });
}

function trim(entry: Entry): Entry {
  const { item } = entry;
  if (item.type !== 'function_call_result' || sizeOf([entry]) < WORTH_TRIMMING + HEAD_LENGTH) return entry;
  const text = `${cleanText(plainTextOf(item).slice(0, HEAD_LENGTH))}\n[The rest of this output was trimmed to save room.]`;
  return { ...entry, item: { ...item, output: { type: 'text' as const, text } } };
}

/** Trims outputs before `end`, oldest first, until the entries fit. */
function trimUntil(entries: Entry[], end: number, target: number): Entry[] {
  let excess = sizeOf(entries) - target;
  return entries.map((entry, index) => {
    const shorter = excess > 0 && index < end ? trim(entry) : entry;
    excess -= sizeOf([entry]) - sizeOf([shorter]);
    return shorter;
  });
}

/** The first turn from which on the entries fit, or `latest` if none before it does. */
function cutFor(entries: Entry[], starts: number[], latest: number, target: number): number {
  let rest = sizeOf(entries);
  for (const [index, start] of starts.entries()) {
    if (start >= latest || rest <= target) return start;
    rest -= sizeOf(entries.slice(start, starts[index + 1]));
  }
  return latest;
}

/** Chooses what to give up, cheapest first: old tool outputs, then old turns, then the outputs of the latest turns. */
export function shorten(entries: Entry[], room: Room): Shortened {
  const starts = turnStarts(entries);
  const latest = starts.at(-room.keepTurns) ?? 0;
  const lighter = trimUntil(entries, latest, room.target);
  const cut = sizeOf(lighter) > room.target ? cutFor(lighter, starts, latest, room.target - room.summary) : 0;

  // In a long run, the request that is being worked on can be older than the latest turns.
  const request = lighter.findLast(({ item }) => isCustomerItem(item));
  const pinned = lighter.slice(0, cut).filter((entry) => entry === request);
  const dropped = cut > pinned.length ? lighter.slice(0, cut) : [];
  const rest = [...pinned, ...lighter.slice(cut)];
  const unread = room.mayTrimUnread ? 0 : entries.length - (starts.at(-1) ?? 0);
  const kept = sizeOf(rest) > room.ceiling ? trimUntil(rest, rest.length - unread, room.target) : rest;
  const original = new Set(entries);
  return { dropped, kept, trimmed: kept.filter((entry) => !original.has(entry)).length };
}
