import { InvalidArgumentError, Option } from 'commander';
import { portOf } from '@app/server/environment';

export { databaseOf, environment, version } from '@app/server/environment';

export interface DataOptions {
  dataDir: string;
}

export const json = new Option('--json', 'print JSON, for scripts');

export function parsePort(text: string): number {
  const port = portOf(text);
  if (port === undefined) throw new InvalidArgumentError('Use a number from 0 to 65535.');
  return port;
}

export function parseRoles(text: string): string[] {
  return text.split(',').flatMap((role) => role.trim() || []);
}

export function reportToStandardError(error: unknown, doing: string): void {
  console.error(`countersign: failed while ${doing}: ${error instanceof Error ? error.message : String(error)}`);
}
