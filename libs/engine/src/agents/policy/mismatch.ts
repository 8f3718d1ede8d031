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

/** Returns the list, unless it has nothing of the kind of the value that is looked for. */
export function checkedList(value: unknown, list: unknown): unknown {
  const clash = Array.isArray(list) && clashOf(kindsOf([value]), kindsOf(list));
  if (clash) throw new Error(`it ${clash}`);
  return list;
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

const kindsAt = ({ path = [], literals }: Side, schema: JsonObject, variable = 'args'): string[] =>
  literals ? kindsOf(literals) : path[0] === variable ? kindsIn(schema, path.slice(1)) : [];

/** The comparisons that can never hold if the variable has this JSON Schema. */
export function mismatchesWith(comparisons: Comparison[], schema: JsonObject, variable?: string): string[] {
  return comparisons.flatMap(([left, right]) => {
    const clash = clashOf(kindsAt(left, schema, variable), kindsAt(right, schema, variable));
    return clash ? [`${clash} at ${(left.path ?? right.path)?.join('.')}`] : [];
  });
}

/** The schemas that a value at this path may have. */
export function schemasAt(schema: unknown, [key, ...rest]: string[]): JsonObject[] {
  const branches = branchesOf(schema).filter(({ type }) => type !== 'null');
  if (key === undefined) return branches;
  return branches.flatMap(({ properties }) => schemasAt(isObject(properties) ? properties[key] : undefined, rest));
}

/** Whether they are about an argument that may be of several kinds, such as a number or "none", and hold no mistake. */
export function expectsMixedKinds(comparisons: Comparison[], schema: JsonObject): boolean {
  const isMixed = (side: Side): boolean => !side.literals && new Set(kindsAt(side, schema)).size > 1;
  return comparisons.flat().some(isMixed) && mismatchesWith(comparisons, schema).length === 0;
}
