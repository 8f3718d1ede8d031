/* How a check's text is compared with an answer. Accents count, since they tell words apart. */

const PLAIN_FORMS: [RegExp, string][] = [
  [/\p{Default_Ignorable_Code_Point}/gu, ''],
  [/[‘’‚‛‹›ʼ´′]/gu, "'"],
  [/[“”„‟«»″]/gu, '"'],
  [/\p{Dash}/gu, '-'],
  [/\p{Zs}/gu, ' '],
  [/…/gu, '...'],
];

const WORD_CHARACTER = String.raw`[\p{L}\p{N}]`;

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** YAML ends a block of text with a line break that its author did not mean. */
export const withoutFinalBreak = (text: string): string => text.replace(/ *\n\s*$/, '');

function withPlainMarks(text: string, isKept: (mark: string) => boolean = () => false): string {
  return PLAIN_FORMS.reduce(
    (sofar, [marks, plain]) => sofar.replace(marks, (mark) => (isKept(mark) ? mark : plain)),
    text,
  );
}

/** The same for texts that differ only in case, quotes, dashes, spacing or invisible characters. */
export function folded(text: string): string {
  return withPlainMarks(withPlainMarks(text).normalize('NFKC'))
    .replaceAll('İ', 'I')
    .toLowerCase()
    .toUpperCase()
    .replaceAll('"', "'")
    .replace(/\s+/g, ' ')
    .replace(/ ?-+ ?/g, '-')
    .replace(/ (?=[!?:;%'\p{Sc}])|(?<=['\p{Sc}]) /gu, '')
    .trim();
}

/** As the chat shows it: without the marks of emphasis, code, links and escapes. */
function withoutMarkdown(text: string): string {
  return text
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\\(?=[\p{P}\p{S}])|[*`]|~~|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])/gu, '');
}

/** `40` is no part of `140`, `400` or `40.50`, but zeros after the point change nothing. */
function numberEdgesOf(text: string): [start: string, end: string] {
  const zeros = /\d[.,]\d{1,2}$/.test(text) ? '0*' : '(?:[.,]00?)?';
  return [
    /^\d/.test(text) ? String.raw`(?<!\d\.?|\d,(?!\d{4}))` : '',
    /\d$/.test(text) ? String.raw`${zeros}(?!\.?\d|,\d{1,3}(?!\d))` : '',
  ];
}

/** A space at either end of `wanted` stands for the edge of a word. */
export function saysText(said: string, wanted: string, { wholeNumbers = false } = {}): boolean {
  const text = withoutFinalBreak(wanted) || wanted;
  // A check with no letter or digit, such as for a dash, is about typography itself.
  if (!new RegExp(WORD_CHARACTER, 'u').test(text)) return said.normalize('NFKC').includes(text.normalize('NFKC'));
  const core = folded(text);
  const [numberStart, numberEnd] = wholeNumbers ? numberEdgesOf(core) : ['', ''];
  const start = /^\s/.test(text) && /^[\p{L}\p{N}]/u.test(core) ? `(?<!${WORD_CHARACTER})` : '';
  const end = /\s$/.test(text) && /[\p{L}\p{N}]$/u.test(core) ? `(?!${WORD_CHARACTER})` : '';
  const pattern = new RegExp(start + numberStart + escaped(core) + numberEnd + end, 'u');
  return [said, withoutMarkdown(said)].some((form) => pattern.test(folded(form)));
}

export const patternOf = (source: string): RegExp =>
  new RegExp(withoutFinalBreak(source).replace(/(?<=\p{L})’(?=\p{L})/gu, "'"), 'iu');

/** The answer's typographic marks are read as plain ones, but for those that the pattern names. */
export function saysMatch(said: string, source: string): boolean {
  const pattern = patternOf(source);
  const named = pattern.source.toLowerCase();
  const isNamed = (mark: string): boolean =>
    named.includes(mark) || named.includes(`\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return pattern.test(withPlainMarks(said, isNamed));
}
