import type { FunctionTool } from '@openai/agents';
import { type FunctionToolPreparedInput, prepareFunctionToolInput } from '@openai/agents-core/utils/internal';
import { messageOf } from '@app/config';
import { isObject, isTooDeep, type JsonObject, stringifyClean, toJson } from '@app/protocol';
import { describeIssues, problemWith } from './json-schema.js';

export interface Arguments {
  /** The JSON that the tool is given. */
  text: string;
  /** What the tool's own parser made of it. */
  value: unknown;
  /** That value as it is stored, shown and compared. */
  json: JsonObject;
  prepared?: FunctionToolPreparedInput;
}

/** `problem` is a sentence that names the wrong field. */
export type Parsed = Arguments | { problem: string };

const EXCERPT_LENGTH = 200;

/** The one spelling of the arguments that both the reviewer and the tool get. */
function canonical(written: string): Parsed {
  let value: unknown;
  try {
    value = JSON.parse(written.trim() || '{}');
  } catch (error) {
    const excerpt = JSON.stringify(written.slice(0, EXCERPT_LENGTH));
    return { problem: `the arguments ${excerpt} are not valid JSON (${messageOf(error)}).` };
  }
  if (!isObject(value)) return { problem: 'the arguments must be a JSON object.' };
  if (isTooDeep(value)) return { problem: 'the arguments are nested too deeply.' };
  const text = stringifyClean(value);
  return { text, value: JSON.parse(text), json: JSON.parse(text) };
}

export function isJsonObjectText(written: string): boolean {
  return written.trim() !== '' && !('problem' in canonical(written));
}

const selfValidating = new WeakMap<FunctionTool, boolean>();

/** With a plain JSON Schema the SDK's parser checks nothing, so it even accepts a number. */
function validatesItself(tool: FunctionTool): boolean {
  const does = selfValidating.get(tool) ?? prepareFunctionToolInput(tool, '0')?.result.success === false;
  selfValidating.set(tool, does);
  return does;
}

export function parseToolArguments(tool: FunctionTool, written: string): Parsed {
  const raw = canonical(written);
  if ('problem' in raw) return raw;
  const prepared = prepareFunctionToolInput(tool, raw.text);
  if (prepared?.result.success === false) return { problem: describeIssues(prepared.result.error) };
  const value = prepared ? prepared.result.value : raw.value;
  const json = toJson(value);
  if (!isObject(json)) return { problem: 'the arguments must be a JSON object.' };
  const problem = validatesItself(tool) ? undefined : problemWith(json, tool.parameters, tool.strict);
  return problem ? { problem } : { text: raw.text, value, json, prepared };
}

export function parseHandoffArguments(schema: JsonObject, written: string): Parsed {
  // Like the SDK, ignore what a model sends to a handoff that takes nothing.
  const takesInput = isObject(schema.properties) && Object.keys(schema.properties).length > 0;
  const raw = canonical(takesInput ? written : '{}');
  if ('problem' in raw) return raw;
  const problem = problemWith(raw.json, schema, true);
  return problem ? { problem } : raw;
}
