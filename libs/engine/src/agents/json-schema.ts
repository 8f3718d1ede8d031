import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { z } from 'zod';
import { messageOf } from '@app/config';
import { type FieldError, fieldErrorOf, isObject, type Issue, type JsonObject, MAX_FIELD_ERRORS } from '@app/protocol';

const MAX_ISSUES = 5;
const options = { strict: false, allErrors: true, validateSchema: false, addUsedSchema: false, logger: false } as const;
const draft7 = formats.default(new Ajv(options));
const draft2020 = formats.default(new Ajv2020(options));

// By text, because an MCP server's schemas are new objects on every listing.
const validators = new Map<string, ValidateFunction>();

function acceptsNull(schema: unknown): boolean {
  if (!isObject(schema)) return false;
  return [schema.type].flat().includes('null') || (Array.isArray(schema.anyOf) && schema.anyOf.some(acceptsNull));
}

/** Strict mode spells an optional field as required but nullable. Providers that ignore strict mode leave it out. */
function withNullableOptional(_key: string, node: unknown): unknown {
  if (!isObject(node) || !Array.isArray(node.required) || !isObject(node.properties)) return node;
  const { properties } = node;
  return { ...node, required: node.required.filter((name: string) => !acceptsNull(properties[name])) };
}

/** Throws if the schema cannot be compiled. */
export function validatorFor(schema: object, strict: boolean): ValidateFunction {
  const text = JSON.stringify(schema, strict ? withNullableOptional : undefined);
  let validate = validators.get(text);
  if (!validate) {
    const { $schema, $async: _async, ...rest }: JsonObject = JSON.parse(text);
    const isRecent = (typeof $schema === 'string' && $schema.includes('2020')) || text.includes('"prefixItems"');
    validate = (isRecent ? draft2020 : draft7).compile(rest);
    validators.set(text, validate);
  }
  return validate;
}

/** `problem` is a sentence for the model that names the wrong fields, and `errors` says the same to a person. */
export interface Misfit {
  problem: string;
  errors?: FieldError[];
}

function sentence(issues: Issue[]): string {
  const named = issues.map(({ path, message }) => `${path.join('.') || '(top level)'}: ${message}`);
  return `${named.slice(0, MAX_ISSUES).join('; ')}.`;
}

function issueOf({ instancePath, params, message = 'is invalid' }: ErrorObject): Issue {
  const path = [...instancePath.split('/').slice(1), params.missingProperty ?? params.additionalProperty ?? []].flat();
  return { path, message: params.allowedValues ? `${message} ${JSON.stringify(params.allowedValues)}` : message };
}

const COMPARISONS: Record<string, string> = { '<=': 'at most', '<': 'less than', '>=': 'at least', '>': 'more than' };

function plainWordsFor({ keyword, params, message = 'is invalid' }: ErrorObject): string {
  if (keyword === 'required') return 'is needed';
  if (keyword === 'enum') return `must be one of these: ${params.allowedValues.join(', ')}`;
  if (params.comparison) return `must be ${COMPARISONS[params.comparison]} ${params.limit}`;
  return message.replace('NOT have more than', 'have at most').replace('NOT have fewer than', 'have at least');
}

export function misfitOf(value: unknown, schema: object, strict: boolean): Misfit | undefined {
  const validate = validatorFor(schema, strict);
  if (validate(value)) return undefined;
  const found = (validate.errors ?? []).slice(0, MAX_FIELD_ERRORS);
  const errors = found.map((error) => fieldErrorOf({ ...issueOf(error), message: plainWordsFor(error) }));
  return { problem: sentence(found.map(issueOf)), errors };
}

const withIssues = z.object({
  issues: z.array(z.looseObject({ path: z.array(z.unknown()).default([]), message: z.string() })),
});

/** Names the fields in an error from zod, whichever copy of it threw. */
export function misfitIn(error: unknown): Misfit {
  const parsed = withIssues.safeParse({ issues: isObject(error) ? error.issues : undefined });
  if (!parsed.success) return { problem: `${messageOf(error)}.` };
  const { issues } = parsed.data;
  return { problem: sentence(issues), errors: issues.slice(0, MAX_FIELD_ERRORS).map(fieldErrorOf) };
}

export const describeIssues = (error: unknown): string => misfitIn(error).problem;
