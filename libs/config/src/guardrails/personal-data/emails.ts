import { createRequire } from 'node:module';
import { UNSPACED_SCRIPT } from '@app/protocol';
import type { Span } from './span.js';

const LETTER = String.raw`(?:(?!${UNSPACED_SCRIPT})[\p{L}\p{M}])`;
/** A name ends where the script changes to one with no spaces, and at an ellipsis. */
const NAME = String.raw`(?:${LETTER}|[\d_%+-]|(?<!\.)\.(?!\.)|(?<=${LETTER})['’]){1,64}|${UNSPACED_SCRIPT}{1,64}`;
const LABEL = String.raw`(?:(?:${LETTER}|[\d-]){1,63}|${UNSPACED_SCRIPT}{1,63})`;
const DOMAIN = String.raw`[\p{L}\p{M}\d-]{1,63}\.(?:${LABEL}\.){0,7}(?:${LETTER}{2,24}|${UNSPACED_SCRIPT}{2,24})`;
/** It starts at the @. From the name, it would read 64 characters ahead at every letter of a file's base64. */
const EMAIL = new RegExp(`@(?<=(${NAME})@)(${DOMAIN})`, 'gu');

const STARTS_UNSPACED = new RegExp(`^${UNSPACED_SCRIPT}`, 'u');
const RESERVED = ['example', 'test', 'invalid', 'localhost', 'local', 'internal'];

let topLevelDomains: Set<string> | undefined;

function isTopLevel(label: string): boolean {
  // A JSON module, which Node 20 imports only with a warning.
  topLevelDomains ??= new Set<string>([...createRequire(import.meta.url)('tlds'), ...RESERVED]);
  return topLevelDomains.has(label.toLowerCase());
}

/** Without the next sentence's first word, where no space came before it. Undefined if it is no domain at all. */
function domainIn(written: string): string | undefined {
  const labels = written.split('.');
  const endsAt = (label: string, index: number): boolean => index > 0 && isTopLevel(label);
  const beforeCapital = labels.findIndex(
    (label, index) =>
      endsAt(label, index) && !/^\p{Lu}\p{Ll}/u.test(label) && /^\p{Lu}\p{Ll}/u.test(labels[index + 1] ?? ''),
  );
  const last = beforeCapital > 0 ? beforeCapital : labels.findLastIndex(endsAt);
  if (last > 0) return labels.slice(0, last + 1).join('.');
  const ending = labels.pop() ?? '';
  // An unknown ending in an alphabet is a slip or a private name, and gives the person away no less.
  if (!STARTS_UNSPACED.test(ending)) return written;
  const known = [4, 3, 2].map((length) => ending.slice(0, length)).find(isTopLevel);
  return known ? [...labels, known].join('.') : labels.length > 1 ? labels.join('.') : undefined;
}

export function* emailsIn(plain: string): Generator<Span> {
  for (const { 1: name = '', 2: written = '', index } of plain.matchAll(EMAIL)) {
    const domain = domainIn(written);
    if (domain) yield [index - name.length, index + 1 + domain.length];
  }
}
