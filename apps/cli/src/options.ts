import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { DatabaseLocation } from '@app/store';

export const version: string = createRequire(import.meta.url)('countersign/package.json').version;

export interface DataOptions {
  dataDir: string;
}

/** An empty variable counts as unset, which is how Compose passes one that has no value. */
export function environment(name: string): string | undefined {
  return process.env[name] || undefined;
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Use a number from 0 to 65535.');
}

export function databaseOf({ dataDir }: DataOptions): DatabaseLocation {
  const url = environment('COUNTERSIGN_DATABASE_URL') ?? environment('DATABASE_URL');
  return url ? { url } : { directory: resolve(dataDir) };
}

export function reportToStandardError(error: unknown, doing: string): void {
  console.error(`countersign: failed while ${doing}: ${error instanceof Error ? error.message : String(error)}`);
}
