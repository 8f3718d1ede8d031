import { ConfigError, importConfig } from '@app/config';
import { settingsOf, traced } from '@app/engine';
import { createLog, type NodeRole, startServer } from '@app/server';
import { durationOf } from '../duration.js';
import { greet } from '../greeting.js';
import { Mistake } from '../mistake.js';
import { databaseOf, type DataOptions, nodeOptions } from '../options.js';
import { containStrayErrors, Shutdown, stopOnSignals } from '../process-events.js';

interface ServeOptions extends DataOptions {
  config?: string;
  port: number;
  host: string;
  role: NodeRole;
  shutdownTimeout: string;
}

/** Timers overflow after 24 days. */
const LONGEST_SHUTDOWN_MS = 86_400_000;

function shutdownTimeoutOf({ shutdownTimeout }: ServeOptions): number {
  const ms = durationOf('--shutdown-timeout', shutdownTimeout);
  if (ms > LONGEST_SHUTDOWN_MS) throw new Mistake('--shutdown-timeout must be at most a day.');
  return ms;
}

export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, role } = options;
  const database = databaseOf(options);
  if (role !== 'both' && 'directory' in database)
    throw new ConfigError(`--role ${role} needs a Postgres server. Set DATABASE_URL.`);
  const log = createLog();
  const shutdown = new Shutdown(log, shutdownTimeoutOf(options));
  containStrayErrors(log, shutdown);
  const settings = settingsOf(await traced('The config', () => importConfig(options.config)));
  const server = await startServer({ ...nodeOptions({ database, role }), host, port, settings, log });
  stopOnSignals(shutdown);
  await greet(server, settings, options);
  await shutdown.begun;
  await server.stop();
}
