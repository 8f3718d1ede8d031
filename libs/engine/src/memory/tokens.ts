import type { Item } from '../sdk/items.js';
import type { Entry } from '../state/transcript.js';

export const BYTES_PER_TOKEN = 4;

/** A picture or a file costs a model far less than its base64 would as text. */
const ENCODED = /[A-Za-z0-9+/]{4000,}/g;
const TOKENS_PER_ATTACHMENT = 1000;

const known = new WeakMap<Item, number>();

function tokensIn(item: Item): number {
  let tokens = known.get(item);
  if (tokens === undefined) {
    const json = JSON.stringify(item);
    const hasAttachment = json.includes('"input_image"') || json.includes('"input_file"');
    const text = hasAttachment ? json.replace(ENCODED, 'x'.repeat(TOKENS_PER_ATTACHMENT * BYTES_PER_TOKEN)) : json;
    known.set(item, (tokens = Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)));
  }
  return tokens;
}

/** An estimate, since every provider has a tokeniser of its own. Bytes track CJK text better than characters do. */
export function sizeOf(entries: Pick<Entry, 'item'>[]): number {
  return entries.reduce((sum, { item }) => sum + tokensIn(item), 0);
}
