import { withAsciiDigits } from '@app/protocol';

export type Span = [start: number, end: number];

const FULL_WIDTH_OFFSET = 0xfee0;

/** The text with plain digits, spaces, dashes and signs. Every character keeps its place, so a span fits both. */
export function plainCopyOf(text: string): string {
  return withAsciiDigits(text)
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[\t\u00a0\u00ad\u2000-\u200f\u202a-\u202f\u205f-\u2069\u3000\ufeff]/g, ' ')
    .replace(/[‐-―−]|(?<=\d)ー(?=\d)/g, '-');
}

const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const YEAR = String.raw`(?:19|20)\d\d`;
const DATES_AND_AMOUNTS = [
  String.raw`${YEAR}([-./])${DAY}\1${DAY}`,
  String.raw`${DAY}([-./])${DAY}\2${YEAR}`,
  String.raw`(?:0[1-9]|1[0-2])/${YEAR}`,
  String.raw`\d\d?:\d\d`,
  // Not where a comma parts two numbers that are written in pairs.
  String.raw`\d{1,3}[.,]\d\d(?! \d\d \d\d )`,
  String.raw`(?<=\+)(?:\d{1,12}[.,]\d\d?|\d{1,3}\.\d{4,6}(?! \d{3}))`,
];
/** Such as +44.20 7946 0958, which starts as an amount does. */
const NOT_DIALLED = String.raw`(?!(?<=\+)\d{1,3}\.\d\d?(?:(?: \d{3,4}){2}|(?: \d\d){4})(?![-./]?\d))`;
const DATE_OR_AMOUNT = new RegExp(
  String.raw`(?=\d)(?<!\d[-./]?)${NOT_DIALLED}(?:${DATES_AND_AMOUNTS.join('|')})(?![-./]?\d)`,
  'g',
);

export const blot = (text: string): string => '#'.repeat(text.length);

/** Blots out dates, times and amounts, whose digits belong to no number beside them. */
export function withoutDatesAndAmounts(plain: string): string {
  return plain.replace(DATE_OR_AMOUNT, blot);
}

export const digitsOf = (text: string): string => text.replace(/\D/g, '');
