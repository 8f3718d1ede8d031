import { type CallPattern, isObject, isUnheld, type JsonObject } from '@app/protocol';
import { folded, withoutFinalBreak } from '../cases/wording.js';

interface Made {
  tool: string;
  arguments: JsonObject | null;
}

type Equality = (actual: unknown, reading: unknown) => boolean;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** What a plain value in a pattern may stand for, since YAML blurs `1001` and `"1001"`, and ends a block with a line break. */
export function readingsOf(wanted: unknown): unknown[] {
  if (typeof wanted === 'number' || typeof wanted === 'boolean') return [wanted, String(wanted)];
  if (typeof wanted !== 'string') return [wanted];
  const text = withoutFinalBreak(wanted);
  return DECIMAL.test(text) && !isUnheld(text) ? [wanted, text, Number(text)] : [wanted, text];
}

/** Every key that is given must be there. Lists match item by item. */
function holds(actual: unknown, wanted: unknown, isEqual: Equality): boolean {
  if (Array.isArray(wanted))
    return (
      Array.isArray(actual) &&
      actual.length === wanted.length &&
      wanted.every((one, index) => holds(actual[index], one, isEqual))
    );
  if (isObject(wanted))
    return isObject(actual) && Object.entries(wanted).every(([key, one]) => holds(actual[key] ?? null, one, isEqual));
  return readingsOf(wanted).some((reading) => isEqual(actual, reading));
}

const matcherBy =
  (isEqual: Equality) =>
  (call: Made, pattern: CallPattern): boolean =>
    call.tool === pattern.tool && holds(call.arguments ?? {}, pattern.arguments ?? {}, isEqual);

export const fits = matcherBy((actual, reading) => actual === reading);

/** Curly quotes around a value are a part of it to YAML. */
const bare = (text: string): string => folded(text).replace(/^'(.*)'$/, '$1');

/** For a call that is forbidden, which another case or typography does not excuse. */
export const resembles = matcherBy((actual, reading) =>
  typeof actual === 'string' && typeof reading === 'string' ? bare(actual) === bare(reading) : actual === reading,
);

export function describeCall({ tool, arguments: args }: { tool: string; arguments?: JsonObject | null }): string {
  return args && Object.keys(args).length > 0 ? `${tool} ${JSON.stringify(args)}` : tool;
}
