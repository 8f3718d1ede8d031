import { misfitOf } from '@app/engine';
import { isObject, type JsonObject } from '@app/protocol';
import type { Fault, PlacedPattern } from './faults.js';
import { readingsOf } from './matching.js';

/** `why` is undefined for a key that the schema does not have. */
interface Clash {
  keys: Fault['path'];
  why?: string;
}

/** Schemas that refer to each other can do so in a ring. */
const MAX_REFERENCES = 16;

/** The schemas of which a value must fit one. What is not understood here allows anything. */
function choicesOf(schema: unknown, root: JsonObject, depth = 0): JsonObject[] {
  if (!isObject(schema) || depth > MAX_REFERENCES) return [{}];
  const { $ref, anyOf, oneOf, allOf, ...own } = schema;
  if (typeof $ref === 'string') {
    const target = $ref
      .split('/')
      .slice(1)
      .reduce<unknown>((inner, key) => (isObject(inner) ? inner[key] : undefined), root);
    return choicesOf(target, root, depth + 1);
  }
  const branches = anyOf ?? oneOf ?? (Array.isArray(allOf) && allOf.length === 1 ? allOf : undefined);
  if (!Array.isArray(branches) || own.properties) return [own];
  return branches.flatMap((branch) => choicesOf(branch, root, depth + 1));
}

const within = (key: string | number, clash: Clash | undefined): Clash[] =>
  clash ? [{ ...clash, keys: [key, ...clash.keys] }] : [];

function clashInObject(wanted: JsonObject, schema: JsonObject, root: JsonObject): Clash | undefined {
  const { properties, additionalProperties, patternProperties, required } = schema;
  const clashes = Object.entries(wanted).flatMap(([key, value]) => {
    const isListed = isObject(properties) && Object.hasOwn(properties, key);
    if (!isListed && patternProperties) return [];
    if (!isListed && additionalProperties === false) return [{ keys: [key] }];
    // Null also matches a key that is left out.
    if (value === null && !(Array.isArray(required) && required.includes(key))) return [];
    return within(key, clashOf(value, isListed ? properties[key] : additionalProperties, root));
  });
  return clashes.find(({ why }) => why === undefined) ?? clashes[0];
}

function clashWithOne(wanted: unknown, schema: JsonObject, root: JsonObject): Clash | undefined {
  const { type, enum: allowed, const: only, minimum, maximum, exclusiveMinimum, exclusiveMaximum, nullable } = schema;
  const { minLength, maxLength, pattern, format, minItems, maxItems } = schema;
  const bounds = { minimum, maximum, exclusiveMinimum, exclusiveMaximum, minLength, maxLength, minItems, maxItems };
  const shallow = { type, enum: allowed, const: only, nullable, pattern, format, ...bounds };
  const isPlain = typeof wanted !== 'object' || wanted === null;
  const misfits = readingsOf(wanted).map((reading) =>
    misfitOf(reading, isPlain ? shallow : { type, ...bounds }, false),
  );
  if (misfits.every(Boolean)) {
    const rule = type === 'boolean' ? 'This must be true or false.' : misfits[0]?.errors?.[0]?.message;
    return { keys: [], why: `${JSON.stringify(wanted)}. ${rule}` };
  }
  if (isObject(wanted)) return clashInObject(wanted, schema, root);
  if (!Array.isArray(wanted) || schema.prefixItems) return undefined;
  return wanted.flatMap((item, index) => within(index, clashOf(item, schema.items, root)))[0];
}

/** Undefined if any is. Otherwise the one that got furthest, which is the likeliest to be what was meant. */
function nearest(clashes: (Clash | undefined)[]): Clash | undefined {
  if (clashes.includes(undefined)) return undefined;
  return clashes.toSorted((one, other) => (other?.keys.length ?? 0) - (one?.keys.length ?? 0))[0];
}

function clashOf(wanted: unknown, schema: unknown, root: JsonObject): Clash | undefined {
  return nearest(choicesOf(schema, root).map((one) => clashWithOne(wanted, one, root)));
}

/** Why no call that one of the schemas takes could match the pattern. It is empty if one could. */
export function argumentFaults(
  { tool, arguments: args = {}, path }: PlacedPattern,
  schemas: JsonObject[],
): (Fault & { isUnknown: boolean })[] {
  const clash = nearest(schemas.map((schema) => clashOf(args, schema, schema)));
  if (!clash) return [];
  const { keys, why } = clash;
  const argument = `argument "${keys.join('.')}" of ${tool}`;
  const message = why ? `the ${argument} can never be ${why}` : `the config has no ${argument}. Fix the name.`;
  return [{ path: [...path, 'arguments', ...keys], message, isUnknown: why === undefined }];
}
