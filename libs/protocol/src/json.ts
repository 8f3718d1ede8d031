import { z } from 'zod';
import { parseExact, roundingIn } from './numbers.js';

export type JsonObject = Record<string, unknown>;

const MAX_DEPTH = 64;

// With the `u` flag a surrogate pair is one code point, so the range matches lone halves only.
// oxlint-disable-next-line no-control-regex
const UNSTORABLE = /[\u0000\ud800-\udfff]/gu;

const MAY_BE_UNSTORABLE = /\\u(0000|d[89a-f])/;

/** Replaces NUL and lone surrogates, which Postgres and model providers refuse, with U+FFFD. */
export function cleanText(text: string): string {
  return text.replace(UNSTORABLE, '\ufffd');
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function cleanValue(_key: string, value: unknown): unknown {
  if (typeof value === 'string') return cleanText(value);
  if (typeof value === 'bigint') return value.toString();
  if (isObject(value) && Object.keys(value).some((key) => cleanText(key) !== key)) {
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [cleanText(key), inner]));
  }
  return value;
}

/** JSON text that Postgres accepts. Throws on a cycle. */
export function stringifyClean(value: unknown): string {
  // A replacer makes stringify several times slower, and is rarely needed.
  try {
    const text = JSON.stringify(value) ?? 'null';
    if (!MAY_BE_UNSTORABLE.test(text)) return text;
  } catch {
    // A bigint, which the replacer mends, or a cycle, which it throws on again.
  }
  return JSON.stringify(value, cleanValue) ?? 'null';
}

/** The value as it will read back from the store. */
export function toJson(value: unknown): unknown {
  return JSON.parse(stringifyClean(value));
}

/** A string as it is, and anything else as JSON. */
export const asText = (output: unknown): string =>
  typeof output === 'string' ? output : output === undefined ? '' : stringifyClean(output);

/** The value, where a text is a JSON object or list that is safe to walk. A number that cannot be held is a string in it. */
export function parsedIfJson(text: string): unknown {
  try {
    const value = /^\s*[[{]/.test(text) ? parseExact(text) : text;
    return isTooDeep(value) ? text : value;
  } catch {
    return text;
  }
}

/** Whether the value is nested so deeply that walking it could overflow a stack, here or in Postgres. */
export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

export const textSchema = (maxLength: number) => z.string().max(maxLength).overwrite(cleanText);

/** A name or an id from outside, which must be kept exactly or not at all. */
export const nameSchema = z
  .string()
  .min(1)
  .max(256)
  .refine((name) => cleanText(name) === name, 'must not contain NUL or a lone surrogate');

function bounded<Schema extends z.ZodType>(schema: Schema, maxLength: number): Schema {
  return schema.check(({ value, issues }) => {
    if (isTooDeep(value)) {
      issues.push({ code: 'custom', input: value, message: `is nested more than ${MAX_DEPTH} levels deep` });
    } else if (stringifyClean(value).length > maxLength) {
      const message = `is longer than ${maxLength} characters as JSON`;
      issues.push({ code: 'too_big', origin: 'string', maximum: maxLength, input: value, message });
    }
  });
}

/** Refuses a number that cannot be held, for a value on which a tool or a workflow acts. */
export function exact<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.check(({ value, issues }) => {
    const rounding = roundingIn(value);
    if (rounding) issues.push({ code: 'custom', input: value, ...rounding });
  });
}

export const objectSchema = z.record(z.string(), z.unknown());
export const boundedObjectSchema = (maxLength: number) => bounded(objectSchema, maxLength);
export const boundedValueSchema = (maxLength: number) => bounded(z.unknown(), maxLength);
export const timeSchema = z.iso.datetime();
