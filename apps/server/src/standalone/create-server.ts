import { resolve } from 'node:path';
import { z } from 'zod';
import { ConfigError, durationSchema, parseSettings } from '@app/config';
import { nameSchema } from '@app/protocol';
import type { DatabaseLocation } from '@app/store';
import { databaseOf, DEFAULTS, environment, nodeOptions, portOf, ROLES } from '../environment.js';
import { createLog } from '../log.js';
import { startServer } from '../server.js';
import type { CountersignServer, CreateServerOptions } from './types.js';

const text = z.string().min(1).optional();

const optionsSchema = z.strictObject({
  port: z.int().min(0).max(65_535).optional(),
  host: text.default(DEFAULTS.host),
  databaseUrl: text,
  dataDir: text,
  secret: text,
  role: z.enum(ROLES).default(DEFAULTS.role),
});

const tokenSchema = z.object({
  id: nameSchema,
  name: z.string().max(256).optional(),
  roles: z.array(nameSchema).optional(),
  expiresIn: durationSchema,
});

function check<Schema extends z.ZodType>(what: string, schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new ConfigError(`Fix ${what}: ${causes.join('; ')}.`);
}

/** What the program names wins over the environment, whose `DATABASE_URL` may be meant for the program itself. */
function chosenDatabase({ databaseUrl, dataDir }: CreateServerOptions): DatabaseLocation {
  if (databaseUrl) return { url: databaseUrl };
  return dataDir ? { directory: resolve(dataDir) } : databaseOf(DEFAULTS);
}

function defaultPort(): number {
  const port = portOf(environment('PORT') ?? String(DEFAULTS.port));
  if (port === undefined) throw new ConfigError('PORT is not a port. Set it to a number from 0 to 65535.');
  return port;
}

export async function startEmbedded(config: unknown, given: CreateServerOptions): Promise<CountersignServer> {
  const settings = parseSettings(config);
  const options = check('the options of createServer', optionsSchema, given);
  const database = chosenDatabase(options);
  if (options.role !== 'both' && 'directory' in database)
    throw new ConfigError(`The role ${options.role} needs a Postgres server. Pass databaseUrl.`);
  const node = nodeOptions({ ...options, port: options.port ?? defaultPort(), database });
  const server = await startServer({ ...node, settings, log: createLog() });
  let stopped: Promise<void> | undefined;
  return {
    url: server.url,
    setupUrl: server.setupUrl,
    async signToken(user, { expiresIn = DEFAULTS.tokenLifetime } = {}) {
      const checked = check('the arguments of signToken', tokenSchema, { ...user, expiresIn });
      return server.tokens.sign(checked, checked.expiresIn);
    },
    stop: () => (stopped ??= server.stop()),
  };
}
