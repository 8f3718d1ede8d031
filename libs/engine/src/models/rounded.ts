import { parsedIfJson } from '@app/protocol';
import type { Item } from '../sdk/items.js';

/* Some APIs send a call's arguments as an object. Their client has parsed it, so a long number's digits are gone. */

export type MaybeRounded<Call> = Call & { isRounded?: boolean };

export const ROUNDED =
  'a number is too long to be held exactly, so its digits were lost. If the field takes text, give it as a string. Never round an id.';

export function hasLongNumber(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === 'object' && value !== null && Object.values(value).some(hasLongNumber);
}

export function withRoundedMarked(output: Item[]): Item[] {
  return output.map((item): MaybeRounded<Item> => {
    const isRounded = item.type === 'function_call' && hasLongNumber(parsedIfJson(item.arguments));
    return isRounded ? { ...item, isRounded } : item;
  });
}
