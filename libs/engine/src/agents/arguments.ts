import type { FunctionTool } from '@openai/agents';
import { messageOf } from '@app/config';
import { type JsonObject, type Rounding, isObject, isTooDeep, parseMarked, roundingIn } from '@app/protocol';
import { stringifyClean, toJson, UnheldNumber } from '@app/protocol';
import { isSameJson } from '../base/digest.js';
import { type PreparedInput, prepareFunctionToolInput } from '../sdk/internals.js';
import { describeIssues, type Misfit, misfitIn, misfitOf } from './json-schema.js';

export interface Arguments {
  /** The JSON that the tool is given. */
  text: string;
  /** What the tool's own parser made of it. */
  value: unknown;
  /** That value as it is stored, shown and compared. */
  json: JsonObject;
  prepared?: PreparedInput;
}

export type Parsed = Arguments | Misfit;

const EXCERPT_LENGTH = 200;

/** Only for arguments that are new. An approval that is open stays good when the limit is lowered. */
export function problemWithLength({ length }: string, limit: number): string | undefined {
  return length > limit ? `the arguments are ${length} characters long, and the limit is ${limit}.` : undefined;
}

function objectIn(written: string): { object: JsonObject } | { problem: string } {
  let object: unknown;
  try {
    object = JSON.parse(written.trim() || '{}');
  } catch (error) {
    const excerpt = JSON.stringify(written.slice(0, EXCERPT_LENGTH));
    return { problem: `the arguments ${excerpt} are not valid JSON (${messageOf(error)}).` };
  }
  if (!isObject(object)) return { problem: 'the arguments must be a JSON object.' };
  return isTooDeep(object) ? { problem: 'the arguments are nested too deeply.' } : { object };
}

function hasOverflow(value: unknown): boolean {
  if (typeof value === 'number') return !Number.isFinite(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(hasOverflow);
}

/** Whether a provider can parse it too. Some cannot read a number such as 1e400. */
export function isJsonObjectText(written: string): boolean {
  const read = objectIn(written);
  return written.trim() !== '' && 'object' in read && !hasOverflow(read.object);
}

function describeRounding({ path, message }: Rounding): string {
  const advice = 'If the field takes text, give it as a string. Never round an id';
  return describeIssues({ issues: [{ path, message: `${message}. ${advice}` }] });
}

const withoutDigits = (object: unknown): string =>
  JSON.stringify(object, function (this: JsonObject, key: string, value: unknown) {
    return this[key] instanceof UnheldNumber ? {} : value;
  });

/** Gives `parse` the one spelling of the arguments that both the reviewer and the tool get, with no number rounded. */
function parseExactly(written: string, parse: (text: string) => Parsed): Parsed {
  const read = objectIn(written);
  if ('problem' in read) return read;
  const object = parseMarked(written.trim(), read.object);
  const parsed = parse(stringifyClean(object));
  const unheld = roundingIn(object);
  if (unheld) {
    // It does no harm in a field that the schema drops, which shows when any other value there gives the same.
    const other = parse(withoutDigits(object));
    const isDropped = 'json' in parsed && 'json' in other && isSameJson(parsed.json, other.json);
    if (!isDropped) return { problem: describeRounding(unheld) };
  }
  const coerced = 'value' in parsed && roundingIn(JSON.parse(parsed.text), parsed.value);
  return coerced ? misfitIn({ issues: [coerced] }) : parsed;
}

const selfValidating = new WeakMap<FunctionTool, boolean>();

/** With a plain JSON Schema the SDK's parser checks nothing, so it even accepts a number. */
function validatesItself(tool: FunctionTool): boolean {
  const does = selfValidating.get(tool) ?? prepareFunctionToolInput(tool, '0')?.result.success === false;
  selfValidating.set(tool, does);
  return does;
}

export function parseToolArguments(tool: FunctionTool, written: string): Parsed {
  return parseExactly(written, (text) => {
    const prepared = prepareFunctionToolInput(tool, text);
    if (prepared?.result.success === false) return misfitIn(prepared.result.error);
    const value: unknown = prepared ? prepared.result.value : JSON.parse(text);
    const json = toJson(value);
    if (!isObject(json)) return { problem: 'the arguments must be a JSON object.' };
    const misfit = validatesItself(tool) ? undefined : misfitOf(json, tool.parameters, tool.strict);
    return misfit ?? { text, value, json, prepared };
  });
}

export function parseHandoffArguments(schema: JsonObject, written: string): Parsed {
  // Like the SDK, ignore what a model sends to a handoff that takes nothing.
  const takesInput = isObject(schema.properties) && Object.keys(schema.properties).length > 0;
  return parseExactly(takesInput ? written : '{}', (text) => {
    const json: JsonObject = JSON.parse(text);
    return misfitOf(json, schema, true) ?? { text, value: JSON.parse(text), json };
  });
}
