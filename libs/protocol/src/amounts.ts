import { UNSPACED_SCRIPT, withAsciiDigits } from './scripts.js';

/* Numbers as people write them. Every repeat is bounded, since millions of digits would overflow the stack. */

export interface Amount {
  /** Its place in the text, with its currency. */
  start: number;
  end: number;
  /** Its digits and separators alone. */
  written: string;
  /** What it means, each as `plainDecimal` writes it. There are several for a list, and for `$1.250`. */
  values: string[];
  currency?: string;
}

/** As a pattern, a letter or digit of a script that puts spaces between words, or an underscore. */
export const WORD_CHARACTER = String.raw`(?:(?!${UNSPACED_SCRIPT})[\p{L}\p{N}_])`;

const SPACE = String.raw`[ \u00a0\u2007\u2009\u202f]`;
const JOINED_DIGITS = String.raw`(?:[.,'’´٫٬．]\d{1,400}){0,120}`;
const SPACED_GROUPS = String.raw`(?<![\p{L}\d][-./:]|#)[1-9]\d{0,2}(?:${SPACE}\d{3}(?!\d)){1,120}`;
const NUMBER = new RegExp(
  String.raw`(?=[.\d])(?:\d{1,9}(?:€\d\d(?![.,]?\d|€)|(?: € | euros? )\d\d(?![.,]?\d| ?€| euro))|(?:${SPACED_GROUPS}|\d{1,400}|(?<=^|[\s\p{Sc}(=~-])\.\d{1,400})${JOINED_DIGITS})`,
  'gu',
);

const GROUPED = /^([1-9]\d{0,2}([,.' ])(?:\d{3}\2){0,120}\d{3}|[1-9]\d?,(?:\d\d,){1,60}\d{3})(?:([.,])(\d+))?$/;

const CURRENCY_WORDS =
  `euro euros dollar dollars dólares peso pesos real reais franc francs franken fr sfr kr kronor kroner
  kč zł ft lei tl lira rs rp rm rmb yuan yen руб грн đ`.split(/\s+/);
/** Codes that are more often a word, or the start of a product's name. */
const NOT_CURRENCIES = new Set('all amd bam bob cup gel mad mop pen sos top try'.split(' '));
const CURRENCIES = new Set([
  ...Intl.supportedValuesOf('currency').map((code) => code.toLowerCase()),
  ...CURRENCY_WORDS,
]);
/** Their amounts have three decimals. */
const IN_THOUSANDTHS = new Set(['bhd', 'jod', 'kwd', 'lyd', 'omr', 'tnd']);

const SIGN_OR_WORD = String.raw`(?:r|us|ca?|au?|nz|hk|mx|s)\$|\p{Sc}|[a-zčłóđа-я]{1,7}`;
const CURRENCY_BEFORE = new RegExp(
  String.raw`(?<=((?:(?<!${WORD_CHARACTER})(${SIGN_OR_WORD})|(\p{Sc}))(?:(?<=rs|rp|fr|kr)\.)?${SPACE}?))`,
  'uy',
);
const CURRENCY_AFTER = new RegExp(String.raw`(?:[.,][-–])?${SPACE}?(${SIGN_OR_WORD})(?!${WORD_CHARACTER}|\.\d)`, 'uy');

const POWERS: Record<string, number> = {
  k: 3,
  thousand: 3,
  lakh: 5,
  million: 6,
  mio: 6,
  mn: 6,
  bn: 9,
  crore: 7,
  billion: 9,
  百: 2,
  千: 3,
  万: 4,
  萬: 4,
  亿: 8,
  億: 8,
  천: 3,
  만: 4,
  억: 8,
};
const MULTIPLIER = new RegExp(
  `${SPACE}?(?:(thousand|lakh|million|mio|crore|billion)(?:s|en)?|(k|mn|bn))(?![a-z])|([百千万萬亿億천만억])(?![克米])`,
  'y',
);

/** Part of a word, an id, a date, a time, a fraction, or a longer number. */
const JOINED_BEFORE = new RegExp(String.raw`(?<=${WORD_CHARACTER}[-.]?|\d(?:[,'’/:⁄百千万萬亿億천만억]|e\+))`, 'uy');
const JOINED_AFTER = new RegExp(String.raw`[-.]?${WORD_CHARACTER}|[,'’/:⁄]\d|[百千万萬亿億](?![克米])`, 'uy');
const MINUS_BEFORE = new RegExp(String.raw`(?<=(?<!${WORD_CHARACTER})[-−])`, 'uy');

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** One spelling for each value: `040.50` is `40.5`. With `power`, of the value times ten to that power. */
export function plainDecimal(decimal: string, power = 0): string {
  const [whole = '', fraction = ''] = decimal.split('.');
  const shifted = (whole + fraction.slice(0, power).padEnd(power, '0')).replace(/^(-?)0+(?=\d)/, '$1') || '0';
  const rest = /^\d*[1-9]/.exec(fraction.slice(power))?.[0];
  return rest ? `${shifted}.${rest}` : shifted;
}

/** `1,250` and `1.250` are read as in English, unless a currency shows that three decimals are unlikely. */
function readThreeDigits(written: string, currency: string | undefined): string[] {
  const [thousands, decimal] = [written.replace(/\D/, ''), written.replace(',', '.')];
  if (written.includes(',')) return [thousands];
  if (!currency || IN_THOUSANDTHS.has(currency)) return [decimal];
  return ['$', '£', 'usd', 'gbp'].includes(currency) ? [decimal, thousands] : [thousands];
}

function read(number: string, currency: string | undefined): string[] {
  const written = number
    .replace(/[’´٬]/g, "'")
    .replace(/[٫．]| ?€ ?| euros? /g, '.')
    .replace(/\s/g, ' ');
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(written)) return readThreeDigits(written, currency);
  const [, whole, separator = ',', point, fraction = ''] = GROUPED.exec(written) ?? [];
  if (whole && point !== separator) return [`${whole.replace(/\D/g, '')}.${fraction}`];
  if (/^\d*(?:[.,]\d+)?$/.test(written) && !/^\d{4,},\d{4}/.test(written)) return [written.replace(',', '.')];
  const listed = written.split(',');
  return !currency && listed.every((one) => /^(?:0|[1-9]\d*)(?:\.\d+)?$/.test(one)) ? listed : [];
}

const asCurrency = (word: string | undefined): string | undefined =>
  word && (/\p{Sc}/u.test(word) || (CURRENCIES.has(word) && !NOT_CURRENCIES.has(word))) ? word : undefined;

function amountAt(text: string, index: number, written: string): Amount | undefined {
  const [multiplier = '', ...units] = matchAt(MULTIPLIER, text, index + written.length) ?? [];
  const power = POWERS[units.find(Boolean) ?? ''] ?? 0;
  const afterNumber = index + written.length + multiplier.length;
  const [, lead = '', word, sign] = matchAt(CURRENCY_BEFORE, text, index) ?? [];
  const [tail = '', next] = matchAt(CURRENCY_AFTER, text, afterNumber) ?? [];
  const [before, after] = [asCurrency(word ?? sign), asCurrency(next)];
  if (!before && matchAt(JOINED_BEFORE, text, index)) return undefined;
  if ((!after && matchAt(JOINED_AFTER, text, afterNumber)) || (power && /\d/.test(text.charAt(afterNumber))))
    return undefined;
  const start = before ? index - lead.length : index;
  const minus = matchAt(MINUS_BEFORE, text, index) ? '-' : '';
  const currency = before ?? after ?? (/€|euro/.test(written) ? '€' : undefined);
  const values = read(written, power ? undefined : currency).map((value) => plainDecimal(value, power));
  // A dash before a currency is a list's bullet as often as a minus.
  const negatives = before && matchAt(MINUS_BEFORE, text, start) ? values.map((value) => `-${value}`) : [];
  return {
    start,
    end: after ? afterNumber + tail.length : afterNumber,
    written,
    values: [...values.map((value) => minus + value), ...negatives],
    currency,
  };
}

/**
 * The numbers in a lower-case text, each taken whole: `40,50 €` is 40.5, and neither 40 nor 50. Reading what surrounds
 * a number is the slow part, which `isWorthReading` can spare.
 */
export function* amountsIn(
  lowerCase: string,
  isWorthReading: (written: string) => boolean = () => true,
): Generator<Amount> {
  const text = withAsciiDigits(lowerCase).replace(/(?<=\d)，(?=\d{3}(?!\d))/g, ',');
  for (const { 0: written, index } of text.matchAll(NUMBER)) {
    const amount = isWorthReading(written) ? amountAt(text, index, written) : undefined;
    if (amount?.values.length) yield amount;
  }
}
