import { isObject, type JsonObject } from '@app/protocol';
import type { LoadedCase } from '../cases/files.js';
import { faultInChecks, patternsIn, refuse } from './faults.js';
import { argumentFaults } from './possible-arguments.js';

const typeOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);

/** A JSON Schema that takes the types that the values have, and anything under a key that none of them has. */
function schemaOf(all: unknown[]): JsonObject {
  const values = all.filter((value) => value !== null && value !== undefined);
  const types = [...new Set(values.map(typeOf))];
  if (types.length === 0) return {};
  const objects = values.filter(isObject);
  const keys = new Set(objects.flatMap((object) => Object.keys(object)));
  return {
    type: types.length === 1 ? types[0] : types,
    properties: Object.fromEntries([...keys].map((key) => [key, schemaOf(objects.map((object) => object[key]))])),
    items: schemaOf(values.filter(Array.isArray).flat()),
  };
}

/** Recordings may be of tools that no config has, so the recorded calls say what types a `notCalls` must have. */
export function checkAgainstRecordings(cases: LoadedCase[]): void {
  const calls = cases
    .flatMap(({ recordings = [] }) => recordings.flatMap(({ lines }) => lines))
    .filter((line) => line.type === 'call')
    .filter(({ outcome }) => outcome !== 'invalid');
  const schemaFor = (tool: string): JsonObject =>
    schemaOf(calls.filter((call) => call.tool === tool).map((call) => call.arguments));
  for (const one of cases) {
    const forbidden = patternsIn(one).filter(({ path }) => path[1] === 'notCalls');
    refuse(
      one,
      faultInChecks(one) ?? forbidden.flatMap((pattern) => argumentFaults(pattern, [schemaFor(pattern.tool)]))[0],
    );
  }
}
