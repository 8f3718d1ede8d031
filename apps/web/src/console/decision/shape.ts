import { isObject, type JsonObject } from '@app/protocol';

/** What a form needs to know of a JSON Schema. The server checks the rest. */
export type Shape = { isNullable: boolean; description?: string } & (
  | { kind: 'text' }
  | { kind: 'number'; isWhole: boolean; min?: number; max?: number }
  | { kind: 'choice'; options: unknown[] }
  | { kind: 'object'; properties: Property[] }
  | { kind: 'list'; item: unknown }
  // Unions, records and references.
  | { kind: 'json' }
);

export interface Property {
  key: string;
  schema: unknown;
  isRequired: boolean;
}

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const numberIn = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** Folds the two ways of writing "or null" into a flag. */
function withoutNull(schema: JsonObject): [schema: JsonObject, isNullable: boolean] {
  const { anyOf, oneOf, ...rest } = schema;
  const branches = Array.isArray(schema.type) ? schema.type.map((type: unknown) => ({ type })) : listIn(anyOf ?? oneOf);
  const others = branches.filter(isObject).filter(({ type }) => type !== 'null');
  const isNullable = others.length < branches.length;
  return [others.length === 1 ? { ...rest, ...others[0] } : rest, isNullable];
}

export function shapeOf(given: unknown): Shape {
  const [schema, isNullable] = withoutNull(isObject(given) ? given : {});
  const { type, properties, items, description } = schema;
  const common = { isNullable, description: typeof description === 'string' ? description : undefined };
  const options = type === 'boolean' ? [true, false] : 'const' in schema ? [schema.const] : listIn(schema.enum);

  if (options.length > 0) return { ...common, kind: 'choice', options: options.filter((option) => option !== null) };
  if (type === 'string') return { ...common, kind: 'text' };
  if (type === 'number' || type === 'integer') {
    const [min, max] = [numberIn(schema.minimum), numberIn(schema.maximum)];
    return { ...common, kind: 'number', isWhole: type === 'integer', min, max };
  }
  if (type === 'array' && isObject(items) && !schema.prefixItems) return { ...common, kind: 'list', item: items };
  if (!isObject(properties) || Object.keys(properties).length === 0) return { ...common, kind: 'json' };
  const required = listIn(schema.required);
  const list = Object.entries(properties).map(([key, inner]) => ({
    key,
    schema: inner,
    isRequired: required.includes(key),
  }));
  return { ...common, kind: 'object', properties: list };
}

function fits(shape: Shape, value: unknown): boolean {
  switch (shape.kind) {
    case 'text':
      return typeof value === 'string';
    case 'number':
      return typeof value === 'number';
    case 'choice':
      return shape.options.some((option) => typeof option === typeof value);
    case 'list':
      return Array.isArray(value);
    case 'object':
      return isObject(value);
    case 'json':
      return true;
  }
}

/** A schema that transforms a value may describe what comes out: a number, where only "12.50" goes in. */
export function shapeFor(shape: Shape, written: unknown): Shape {
  if (written === undefined || written === null || fits(shape, written)) return shape;
  const { isNullable, description } = shape;
  return { isNullable, description, kind: typeof written === 'string' ? 'text' : 'json' };
}

/** What a field holds when it is first added. */
export function blankOf(shape: Shape): unknown {
  switch (shape.kind) {
    case 'text':
      return '';
    case 'number':
      return 0;
    case 'choice':
      return shape.options[0];
    case 'list':
      return [];
    case 'json':
      return {};
    case 'object': {
      const required = shape.properties.filter(({ isRequired }) => isRequired);
      return Object.fromEntries(required.map(({ key, schema }) => [key, blankOf(shapeOf(schema))]));
    }
  }
}
