import { replaceJsonTokens } from './json-tokens.js';

/* JSON's numbers have any length, and `JSON.parse` rounds them without a word. These functions never do. */

/** Every number of up to 15 digits with an exponent below 100 is held. */
const MAY_BE_UNHELD = /[\d.]{16}|\d\.?e[+-]?\d{3}/i;

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

const QUOTED_LENGTH = 60;

function significantDigitsOf(decimal: string): string {
  const [mantissa = ''] = decimal.replace('.', '').split(/e/i);
  return /[1-9](?:\d*[1-9])?/.exec(mantissa)?.[0] ?? '';
}

/** Whether the text is a decimal number that would read back from a JavaScript number as another. */
export function isUnheld(text: string): boolean {
  if (!DECIMAL.test(text)) return false;
  const number = Number(text);
  return !Number.isFinite(number) || significantDigitsOf(text) !== significantDigitsOf(String(number));
}

/** Stands where JSON had a number that JavaScript cannot hold. It is written out as a string of its digits. */
export class UnheldNumber {
  constructor(readonly digits: string) {}

  toJSON(): string {
    return this.digits;
  }
}

export function cannotHold(digits: string): string {
  const shown = digits.length > QUOTED_LENGTH ? `${digits.slice(0, QUOTED_LENGTH)}…` : digits;
  return `the number ${shown} cannot be held exactly, and would become ${Number(digits)}`;
}

function withUnheldQuoted(json: string): string {
  return MAY_BE_UNHELD.test(json) ? replaceJsonTokens(json, (one) => (isUnheld(one) ? `"${one}"` : one)) : json;
}

/** As `JSON.parse`, but a number that cannot be held becomes a string of its digits. */
export function parseExact(json: string): unknown {
  // First as it is, since quotes can make JSON of what was not.
  const value: unknown = JSON.parse(json);
  const quoted = withUnheldQuoted(json);
  return quoted === json ? value : JSON.parse(quoted);
}

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : [];

function mark(rounded: unknown, quoted: unknown): unknown {
  if (typeof rounded === 'number' && typeof quoted === 'string') return new UnheldNumber(quoted);
  if (typeof rounded !== 'object' || rounded === null) return rounded;
  for (const [key, inner] of entriesOf(quoted))
    if (Object.hasOwn(rounded, key)) Reflect.set(rounded, key, mark(Reflect.get(rounded, key), inner));
  return rounded;
}

/**
 * The JSON's value, with an `UnheldNumber` wherever parsing rounded. If a library has parsed it already, give what it
 * made, which is changed in place.
 */
export function parseMarked(json: string, parsed: unknown = JSON.parse(json)): unknown {
  const quoted = withUnheldQuoted(json);
  return quoted === json ? parsed : mark(parsed, JSON.parse(quoted));
}

export interface Rounding {
  path: string[];
  message: string;
}

/**
 * The first `UnheldNumber` in `written`. With what a schema made of it, also the first string of digits that the
 * schema turned into another number.
 */
export function roundingIn(written: unknown, parsed?: unknown, path: string[] = []): Rounding | undefined {
  if (written instanceof UnheldNumber) return { path, message: cannotHold(written.digits) };
  if (typeof written === 'string' && parsed === Number(written) && isUnheld(written.trim()))
    return { path, message: cannotHold(written.trim()) };
  for (const [key, inner] of entriesOf(written)) {
    const rounding = roundingIn(inner, Reflect.get(Object(parsed), key), [...path, key]);
    if (rounding) return rounding;
  }
  return undefined;
}
