import { isObject, type JsonObject } from '@app/protocol';
import type { Comparison, Side } from './cel-tree.js';

/* CEL finds "1001" and 1001 merely unequal, so a rule that compares the two would never match, and never say so. */

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  bigint: 'a number',
  integer: 'a number',
  boolean: 'true or false',
};

const kindsOf = (values: unknown[]): string[] => values.flatMap((value) => KINDS[typeof value] ?? []);

function clashOf(one: string[], other: string[]): string | undefined {
  const canMatch = one.length === 0 || other.length === 0 || one.some((kind) => other.includes(kind));
  return canMatch ? undefined : `compares ${one[0]} with ${other[0]}`;
}

/** Throws for two values of different kinds. */
export function refuseMixed(left: unknown, right: unknown): never {
  throw new Error(`it ${clashOf(kindsOf([left]), kindsOf([right]))}`);
}

/** Throws if an `in` looks for a value in a list that has nothing of its kind. */
export function checkMemberships(comparisons: Comparison[], input: object): void {
  const at = (path: string[]): unknown =>
    path.reduce<unknown>((value, key) => (isObject(value) ? Reflect.get(value, key) : undefined), input);
  const kindsAt = ({ path, literals = [] }: Side): string[] => kindsOf(path ? [at(path)].flat() : literals);
  for (const { isMembership, sides } of comparisons) {
    const clash = isMembership && clashOf(kindsAt(sides[0]), kindsAt(sides[1]));
    if (clash) throw new Error(`it ${clash}`);
  }
}

function branchesOf(schema: unknown): JsonObject[] {
  if (!isObject(schema)) return [{}];
  const branches = schema.anyOf ?? schema.oneOf;
  return Array.isArray(branches) ? branches.flatMap(branchesOf) : [schema];
}

/** Empty where the schema leaves it open. */
function kindsIn(schema: unknown, [key, ...rest]: string[]): string[] {
  const kinds = branchesOf(schema)
    .filter(({ type }) => type !== 'null')
    .map(({ type, properties, items }) => {
      if (key !== undefined) return kindsIn(isObject(properties) ? properties[key] : undefined, rest);
      return type === 'array' ? kindsIn(items, []) : [type].flat().flatMap((one) => KINDS[String(one)] ?? []);
    });
  return kinds.some(({ length }) => length === 0) ? [] : kinds.flat();
}

/** The comparisons that can never hold for arguments of this JSON Schema. */
export function mismatchesWith(comparisons: Comparison[], schema: JsonObject): string[] {
  const kindsAt = ({ path = [], literals }: Side): string[] =>
    literals ? kindsOf(literals) : path[0] === 'args' ? kindsIn(schema, path.slice(1)) : [];
  return comparisons.flatMap(({ sides }) => {
    const clash = clashOf(kindsAt(sides[0]), kindsAt(sides[1]));
    return clash ? [`${clash} at ${(sides[0].path ?? sides[1].path)?.join('.')}`] : [];
  });
}
