import { type CallLine, type Case, isObject, type JsonObject } from '@app/protocol';
import type { LoadedCase } from '../cases/files.js';
import { type Fault, faultInChecks, patternsIn, refuse } from './faults.js';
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

const lettersOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function misspelt(name: string, recorded: string[], path: Fault['path']): Fault[] {
  const meant = recorded.includes(name) ? undefined : recorded.find((other) => lettersOf(other) === lettersOf(name));
  return meant === undefined
    ? []
    : [{ path, message: `the recordings have "${meant}", and no "${name}". Fix the name.` }];
}

function faultsAmong(calls: CallLine[], one: Case): Fault[] {
  const tools = calls.map(({ tool }) => tool);
  const forbidden = patternsIn(one).filter(({ path }) => path[1] === 'notCalls');
  return [
    ...(one.expect?.onlyExpected ?? []).flatMap((tool, index) =>
      misspelt(tool, tools, ['expect', 'onlyExpected', index]),
    ),
    ...forbidden.flatMap((pattern) => {
      const { tool, arguments: args = {}, path } = pattern;
      const given = calls.filter((call) => call.tool === tool).map((call) => call.arguments);
      const keys = given.flatMap((object) => Object.keys(object));
      return [
        ...misspelt(tool, tools, path),
        ...Object.keys(args).flatMap((key) => misspelt(key, keys, [...path, 'arguments', key])),
        ...argumentFaults(pattern, [schemaOf(given)]),
      ];
    }),
  ];
}

/** Recordings may be of tools that no config has, so the recorded calls give the names and types that a check must use. */
export function checkAgainstRecordings(cases: LoadedCase[]): void {
  const calls = cases
    .flatMap(({ recordings = [] }) => recordings.flatMap(({ lines }) => lines))
    .filter((line) => line.type === 'call')
    .filter(({ outcome }) => outcome !== 'invalid');
  for (const one of cases) refuse(one, faultInChecks(one) ?? faultsAmong(calls, one)[0]);
}
