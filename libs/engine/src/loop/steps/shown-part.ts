import { boundedObjectSchema, isObject, type JsonObject, parsedIfJson, parseInput, toJson } from '@app/protocol';
import type { CallResult } from '@app/store';
import type { ResolvedToolCall } from '../../runtime/resolved-call.js';

const shownSchema = boundedObjectSchema(16_000);

function pick(output: unknown, keys: string[]): JsonObject | undefined {
  if (!isObject(output)) return undefined;
  return Object.fromEntries(keys.filter((key) => Object.hasOwn(output, key)).map((key) => [key, output[key]]));
}

/** What a tool's `show` makes of a result that has passed its guardrails. If that fails, the call ends well all the same. */
export async function shownPartOf(
  { callbacks, runConfig, callable, call }: ResolvedToolCall,
  { value, text }: CallResult,
): Promise<JsonObject | undefined> {
  const { show } = callable.settings;
  if (!show) return undefined;
  const output = structuredClone(value) ?? parsedIfJson(text);
  try {
    const chosen = Array.isArray(show)
      ? pick(output, show)
      : await callbacks.bounded('`show`', () => show(output, runConfig.runContext.context));
    const part = toJson(parseInput(shownSchema, chosen ?? {})) as JsonObject;
    return Object.keys(part).length > 0 ? part : undefined;
  } catch (error) {
    const { sessionId, id: callId, tool } = call;
    callbacks.runtime.log.warn({ err: error, sessionId, callId, tool }, "A tool's `show` failed, so nothing is shown.");
    return undefined;
  }
}
