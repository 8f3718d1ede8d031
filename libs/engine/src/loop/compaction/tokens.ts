import type { Item } from '../../sdk/items.js';
import { filesNamedBy } from '../../state/file-parts.js';
import type { Entry } from '../../state/transcript.js';

export const BYTES_PER_TOKEN = 4;

/** A picture or a file costs a model far less than its base64 would as text. */
const BYTES_PER_ATTACHMENT = 1000 * BYTES_PER_TOKEN;
/** Bounded, because a run of a few megabytes can overflow the stack of the regular expression engine. */
const ENCODED = new RegExp(`[A-Za-z0-9+/]{1,${BYTES_PER_ATTACHMENT}}`, 'g');

/** Keeps only the first piece of each run of base64. */
function withShortAttachments(json: string): string {
  let lastEnd = -1;
  return json.replace(ENCODED, (piece: string, start: number) => {
    const continues = start === lastEnd;
    lastEnd = start + piece.length;
    return continues ? '' : piece;
  });
}

const known = new WeakMap<Item, number>();

function tokensIn(item: Item): number {
  let tokens = known.get(item);
  if (tokens === undefined) {
    const json = JSON.stringify(item);
    const hasAttachment = json.includes('"input_image"') || json.includes('"input_file"');
    const text = hasAttachment ? withShortAttachments(json) : json;
    const bytes = Buffer.byteLength(text) + filesNamedBy(item).length * BYTES_PER_ATTACHMENT;
    known.set(item, (tokens = Math.ceil(bytes / BYTES_PER_TOKEN)));
  }
  return tokens;
}

/** An estimate, since every provider has a tokeniser of its own. Bytes track CJK text better than characters do. */
export function sizeOf(entries: Pick<Entry, 'item'>[]): number {
  return entries.reduce((sum, { item }) => sum + tokensIn(item), 0);
}
