// The defaults that the command and `createServer` share. `--help` loads this, so it imports only types of ours.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { DatabaseLocation } from '@app/store';
import type { NodeOptions } from './node.js';

export const version: string = createRequire(import.meta.url)('countersign/package.json').version;

export const ROLES = ['api', 'worker', 'both'] as const;

export const DEFAULTS = {
  port: 3000,
  host: '127.0.0.1',
  dataDir: '.countersign',
  role: 'both',
  tokenLifetime: '12h',
} as const;

/** An empty variable counts as unset, which is how Compose passes one that has no value. */
export function environment(name: string): string | undefined {
  return process.env[name] || undefined;
}

export function portOf(text: string): number | undefined {
  return /^\d+$/.test(text) && Number(text) <= 65_535 ? Number(text) : undefined;
}

export function databaseOf({ dataDir }: { dataDir: string }): DatabaseLocation {
  const url = environment('COUNTERSIGN_DATABASE_URL') ?? environment('DATABASE_URL');
  return url ? { url } : { directory: resolve(dataDir) };
}

type Chosen = Pick<NodeOptions, 'database' | 'role' | 'secret'>;

/** Completes what was chosen for a node with what the environment says. */
export function nodeOptions({ database, role, secret }: Chosen): Omit<NodeOptions, 'settings' | 'log'> {
  return {
    database,
    role,
    version,
    secret: secret ?? environment('COUNTERSIGN_SECRET'),
    listenUrl: environment('COUNTERSIGN_LISTEN_URL'),
    redisUrl: environment('REDIS_URL'),
  };
}
