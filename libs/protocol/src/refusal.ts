import { z } from 'zod';
import { type FieldError, fieldErrorOf, fieldErrorSchema } from './field-errors.js';

export const REFUSAL_STATUS = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  already_decided: 409,
  digest_mismatch: 409,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

/** An expected "no" to a caller. Its message is safe to show to that caller. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly details: { field?: string; errors?: FieldError[]; retryAfterSeconds?: number } = {},
  ) {
    super(message);
  }
}

/** RFC 9457. */
export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string(),
    detail: z.string(),
    field: z.string().optional(),
    errors: z.array(fieldErrorSchema).optional(),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof problemSchema>;

export const MAX_FIELD_ERRORS = 20;

/** Parses a caller's input, or refuses it and names the first wrong field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const field = issue?.path.join('.') || undefined;
  const code = issue?.code === 'too_big' && issue.origin === 'string' ? 'too_large' : 'invalid';
  const errors = parsed.error.issues.slice(0, MAX_FIELD_ERRORS).map(fieldErrorOf);
  throw new Refusal(code, `${field ?? 'The request'}: ${issue?.message}`, { field, errors });
}
