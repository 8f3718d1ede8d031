import { type Amount, amountsIn } from './amounts.js';
import { fold } from './fold.js';

/** The folded words of what was typed into a search box, without the quotes and commas around them. */
export function searchWordsOf(typed: string): string[] {
  return (fold(typed).match(/[^ ]+/g) ?? []).map((word) => /[^"',;](?:.*[^"',;])?/.exec(word)?.[0] ?? word);
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Matches no longer number. */
function patternOfValue(value: string): string {
  const [whole = '', fraction] = value.replace('-', '').split('.');
  const thousands = whole.replace(/\B(?=(?:\d{3})+$)/g, "[,.' ]?");
  const ending = fraction ? `[.,]${fraction}0*` : '([.,]00?)?';
  return `(?<![0-9.])(?<![0-9][,'])${whole === '0' && fraction ? '0?' : thousands}${ending}(?![.,']?[0-9])`;
}

/** With no currency it may as well be part of a version or an address, so it is also looked for as it was typed. */
function patternOfAmount({ values, written, currency }: Amount): string {
  const isList = !currency && values.length > 1;
  return [...(isList ? [] : values.map(patternOfValue)), ...(currency ? [] : [escaped(written)])].join('|');
}

/**
 * Regular expressions, for JavaScript and Postgres alike, that a card's folded text must all match. An amount is
 * found however it is written: `1.200,50 €` finds `1200.5`.
 */
export function searchPatternsOf(typed: string): string[] {
  const text = fold(typed);
  const amounts = [...amountsIn(text)].filter(({ currency, written }) => currency ?? /[.,']/.test(written));
  const rest = [0, ...amounts.map(({ end }) => end)].map((from, index) => text.slice(from, amounts[index]?.start));
  const words = searchWordsOf(rest.join(' ')).filter((word) => amounts.length === 0 || /[\p{L}\p{N}]/u.test(word));
  return [
    ...amounts.map(patternOfAmount),
    ...words.map((word) => (/^[1-9]\d{3,14}$/.test(word) ? `${word}|${patternOfValue(word)}` : escaped(word))),
  ];
}

/** The search of cards, for texts that are already in hand. */
export function searchFor(typed: string): (text: string) => boolean {
  const patterns = searchPatternsOf(typed).map((pattern) => new RegExp(pattern));
  return (text) => {
    const folded = fold(text);
    return patterns.every((pattern) => pattern.test(folded));
  };
}
