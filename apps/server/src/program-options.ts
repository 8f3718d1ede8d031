import { resolve } from 'node:path';
import { z } from 'zod';
import { ConfigError, durationSchema } from '@app/config';
import type { Tokens } from '@app/identity';
import { nameSchema } from '@app/protocol';
import { databaseOf, DEFAULTS, nodeOptions, ROLES } from './environment.js';

/* What a builder's program chooses, through `createServer` or `CountersignModule`. */

export const optionalText = z.string().min(1).optional();

export const nodeChoicesSchema = z.strictObject({
  databaseUrl: optionalText,
  dataDir: optionalText,
  secret: optionalText,
  role: z.enum(ROLES).default(DEFAULTS.role),
});

const tokenSchema = z.object({
  id: nameSchema,
  name: z.string().max(256).optional(),
  roles: z.array(nameSchema).optional(),
  expiresIn: durationSchema,
});

export function check<Schema extends z.ZodType>(what: string, schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new ConfigError(`Fix ${what}: ${causes.join('; ')}.`);
}

/** What the program names wins over the environment, whose `DATABASE_URL` may be meant for the program itself. */
export function nodeOptionsFrom({
  databaseUrl,
  dataDir,
  secret,
  role,
}: z.output<typeof nodeChoicesSchema>): ReturnType<typeof nodeOptions> {
  const database = databaseUrl
    ? { url: databaseUrl }
    : dataDir
      ? { directory: resolve(dataDir) }
      : databaseOf(DEFAULTS);
  if (role !== 'both' && 'directory' in database)
    throw new ConfigError(`The role ${role} needs a Postgres server. Pass databaseUrl.`);
  return nodeOptions({ database, role, secret });
}

export async function signToken(
  tokens: Tokens,
  user: object,
  expiresIn: string = DEFAULTS.tokenLifetime,
): Promise<string> {
  const checked = check('the arguments of signToken', tokenSchema, { ...user, expiresIn });
  return tokens.sign(checked, checked.expiresIn);
}
