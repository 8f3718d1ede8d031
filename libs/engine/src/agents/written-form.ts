import { isObject, type JsonObject, stringifyClean } from '@app/protocol';
import { isSameJson } from '../base/digest.js';
import type { Arguments } from './arguments.js';
import { type Callable, parseArguments } from './callable.js';

/** A call that has passed the gate, so its text is a JSON object. */
interface Stored {
  argumentsText: string;
  arguments: JsonObject | null;
}

export const partOf = (value: unknown, key: string | number): unknown =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;

export const mapValues = (object: JsonObject, change: (value: unknown, key: string) => unknown): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

export const writtenOf = ({ argumentsText }: Pick<Stored, 'argumentsText'>): JsonObject => JSON.parse(argumentsText);

/** What was written, with the defaults that parsing it once gave. */
export function withDefaults(written: JsonObject, parsed: unknown): JsonObject {
  return mapValues({ ...(isObject(parsed) && parsed), ...written }, (value, key) =>
    isObject(value) ? withDefaults(value, partOf(parsed, key)) : (value ?? partOf(parsed, key) ?? value),
  );
}

/** The stored arguments, if the tool would still get exactly them. The later tries pin a default that is not constant. */
export function reproduce(callable: Callable, call: Stored): Arguments | undefined {
  const attempt = (text: string): Arguments | undefined => {
    const parsed = parseArguments(callable, text);
    return !('problem' in parsed) && isSameJson(parsed.json, call.arguments) ? parsed : undefined;
  };
  return (
    attempt(call.argumentsText) ??
    attempt(JSON.stringify(call.arguments)) ??
    (call.arguments ? attempt(stringifyClean(withDefaults(writtenOf(call), call.arguments))) : undefined)
  );
}
