import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { z } from 'zod';
import { messageOf } from '@app/config';
import { isObject, type JsonObject } from '@app/protocol';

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

function sentence(issues: { path: readonly unknown[]; message: string }[]): string {
  const named = issues.map(({ path, message }) => `${path.join('.') || '(top level)'}: ${message}`);
  return `${named.slice(0, MAX_ISSUES).join('; ')}.`;
}

function issueOf({ instancePath, params, message = 'is invalid' }: ErrorObject): { path: unknown[]; message: string } {
  const path = [...instancePath.split('/').slice(1), params.missingProperty ?? params.additionalProperty ?? []].flat();
  return { path, message: params.allowedValues ? `${message} ${JSON.stringify(params.allowedValues)}` : message };
}

export function problemWith(value: unknown, schema: object, strict: boolean): string | undefined {
  const validate = validatorFor(schema, strict);
  return validate(value) ? undefined : sentence((validate.errors ?? []).map(issueOf));
}

const withIssues = z.object({
  issues: z.array(z.object({ path: z.array(z.unknown()).default([]), message: z.string() })),
});

/** Names the fields in an error from zod, whichever copy of it threw. */
export function describeIssues(error: unknown): string {
  const parsed = withIssues.safeParse({ issues: isObject(error) ? error.issues : undefined });
  return parsed.success ? sentence(parsed.data.issues) : `${messageOf(error)}.`;
}
