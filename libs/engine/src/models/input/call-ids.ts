import { createHash } from 'node:crypto';
import { newId } from '@app/store';
import type { Item } from '../../sdk/items.js';

/** The strictest that any chat template asks for, which is Mistral's. */
const WIRE_ID = /^[A-Za-z0-9]{9}$/;

/** An id that every provider takes. The same id always gives the same one. */
export function wireIdOf(id: string): string {
  if (WIRE_ID.test(id)) return id;
  return createHash('sha256').update(id).digest('base64').replace(/[+/]/g, '0').slice(0, 9);
}

/** Gives each call of a new reply the id that it keeps in the history. Providers send none, or the same one twice. */
export function withWireIds(items: Item[], inUse: Iterable<string>): Item[] {
  if (!items.some(({ type }) => type === 'function_call')) return items;
  const taken = new Set(Array.from(inUse, wireIdOf));
  return items.map((item) => {
    if (item.type !== 'function_call') return item;
    let callId = wireIdOf(item.callId || newId('call'));
    while (taken.has(callId)) callId = wireIdOf(newId('call'));
    taken.add(callId);
    return { ...item, callId };
  });
}
