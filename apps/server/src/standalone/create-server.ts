import { z } from 'zod';
import { ConfigError } from '@app/config';
import { settingsOf } from '@app/engine';
import { DEFAULTS, environment, portOf } from '../environment.js';
import { createLog } from '../log.js';
import { check, nodeChoicesSchema, nodeOptionsFrom, optionalText, signToken } from '../program-options.js';
import { startServer } from './start-server.js';
import type { CountersignServer, CreateServerOptions } from './types.js';

const optionsSchema = nodeChoicesSchema.extend({
  port: z.int().min(0).max(65_535).optional(),
  host: optionalText.default(DEFAULTS.host),
});

function defaultPort(): number {
  const port = portOf(environment('PORT') ?? String(DEFAULTS.port));
  if (port === undefined) throw new ConfigError('PORT is not a port. Set it to a number from 0 to 65535.');
  return port;
}

export async function startInProgram(config: unknown, given: CreateServerOptions): Promise<CountersignServer> {
  const settings = settingsOf(config);
  const { host, port = defaultPort(), ...choices } = check('the options of createServer', optionsSchema, given);
  const server = await startServer({ ...nodeOptionsFrom(choices), host, port, settings, log: createLog() });
  let stopped: Promise<void> | undefined;
  return {
    url: server.url,
    setupUrl: server.setupUrl,
    signToken: (user, { expiresIn } = {}) => signToken(server.tokens, user, expiresIn),
    stop: () => (stopped ??= server.stop()),
  };
}
