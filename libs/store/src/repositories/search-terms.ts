import { fold, UNSPACED_SCRIPT } from '@app/protocol';

const UNSPACED = new RegExp(`${UNSPACED_SCRIPT}+`, 'gu');
const IDEOGRAPH = /\p{sc=Han}/u;

function gramsOf(run: string): string[] {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  // One ideograph is often a whole word.
  return [...pairs, ...characters.filter((character) => characters.length === 1 || IDEOGRAPH.test(character))];
}

/**
 * Splits a text for search. Postgres takes a run of Chinese, Japanese, Korean or Thai for one word, so those are cut
 * into overlapping pairs here, and it gets the rest.
 */
export function searchTermsOf(text: string): { spaced: string; grams: string[] } {
  const plain = fold(text);
  return { spaced: plain.replace(UNSPACED, ' '), grams: [...new Set((plain.match(UNSPACED) ?? []).flatMap(gramsOf))] };
}
