import { type CallPattern, isObject, type JsonObject } from '@app/protocol';

/** Every key that is given must be there. Lists match item by item. `1001` matches `"1001"`, as YAML blurs the two. */
function holds(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted))
    return (
      Array.isArray(actual) &&
      actual.length === wanted.length &&
      wanted.every((one, index) => holds(actual[index], one))
    );
  if (isObject(wanted))
    return isObject(actual) && Object.entries(wanted).every(([key, one]) => holds(actual[key] ?? null, one));
  return actual === wanted || (typeof wanted === 'number' && actual === String(wanted));
}

export function fits(call: { tool: string; arguments: JsonObject | null }, pattern: CallPattern): boolean {
  return call.tool === pattern.tool && holds(call.arguments ?? {}, pattern.arguments ?? {});
}

export function describeCall({ tool, arguments: args }: { tool: string; arguments?: JsonObject | null }): string {
  return args && Object.keys(args).length > 0 ? `${tool} ${JSON.stringify(args)}` : tool;
}
