/*
 * What every search ignores. The steps are data, so that the store can take the same ones in SQL. A change to them
 * outdates any index over folded text.
 */

export type FoldStep =
  | { kind: 'normalize'; form: 'NFKD' | 'NFC' }
  | { kind: 'lower' }
  /** Each character of `from` becomes the one at its place in `to`. */
  | { kind: 'translate'; from: string; to: string }
  | { kind: 'replace'; from: string; to: string }
  /** The pattern must mean the same in JavaScript and in Postgres. */
  | { kind: 'pattern'; from: string; to: string };

/** A database in the C locale lowers only A to Z. */
const CAPITALS = 'ÆŒẞÞƏΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЄЅІЈЉЊЋЏҐ';

const ALIKE: [from: string, to: string][] = [
  ['‘’‚‛′ʼʻ‹›', "'''''''''"],
  ['“”„‟«»「」『』', '""""""""""'],
  ['‐‒–—―−', '------'],
  ['øđðłħıςØĐÐŁĦ', 'oddlhiσoddlh'],
  [CAPITALS, CAPITALS.toLowerCase()],
  ['٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹', '01234567890123456789'],
];

const SPELLINGS = { ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', 'и\u0306': 'й' };

/** Not the marks of Japanese, Thai or the scripts of India, which make another letter. Nor does й lose its own. */
const ACCENTS = String.raw`\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670`;
const INVISIBLE = String.raw`\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff`;

export const SQUEEZE_SPACES: FoldStep = {
  kind: 'pattern',
  from: String.raw`[ \t-\r\u0085\u2028\u2029]{2,}|[\t-\r\u0085\u2028\u2029]`,
  to: ' ',
};

/** Of these, only `lower` changes a text that is all ASCII. `SQUEEZE_SPACES` follows them. */
export const FOLD_STEPS: FoldStep[] = [
  // Typed for an apostrophe, and would fall apart into a space and an accent.
  { kind: 'replace', from: '´', to: "'" },
  { kind: 'normalize', form: 'NFKD' },
  { kind: 'lower' },
  {
    kind: 'translate',
    from: ALIKE.map(([from]) => from).join(''),
    to: ALIKE.map(([, to]) => to).join(''),
  },
  ...Object.entries(SPELLINGS).map(([from, to]) => ({ kind: 'replace' as const, from, to })),
  { kind: 'pattern', from: `[${ACCENTS}${INVISIBLE}]`, to: '' },
  { kind: 'normalize', form: 'NFC' },
];

function take(text: string, step: FoldStep): string {
  if (step.kind === 'normalize') return text.normalize(step.form);
  if (step.kind === 'lower') return text.toLowerCase();
  if (step.kind === 'replace') return text.replaceAll(step.from, step.to);
  if (step.kind === 'pattern') return text.replace(new RegExp(step.from, 'g'), step.to);
  return text.replace(/[^ -~]/g, (character) => step.to[step.from.indexOf(character)] ?? character);
}

/** The text without its case, accents, kinds of quote, dash and space, invisible characters and repeated spaces. */
export function fold(text: string): string {
  return take(/[^\t-~]/.test(text) ? FOLD_STEPS.reduce(take, text) : text.toLowerCase(), SQUEEZE_SPACES);
}
