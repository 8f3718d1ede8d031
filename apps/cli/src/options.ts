import { type Command, InvalidArgumentError, Option } from 'commander';
import { databaseOf as databaseIn, DEFAULTS, portOf } from '@app/server/environment';
import type { DatabaseLocation } from '@app/store';

export { DEFAULTS, environment, nodeOptions, ROLES, version } from '@app/server/environment';

export interface DataOptions {
  dataDir: string;
  /** From a Nest module's options, which win over the environment. */
  database?: DatabaseLocation;
  secret?: string;
}

export const databaseOf = (options: DataOptions): DatabaseLocation => options.database ?? databaseIn(options);

export interface RemoteOptions {
  url?: string;
  token?: string;
  json?: boolean;
}

export interface ListOptions extends RemoteOptions {
  limit: number;
  cursor?: string;
  all?: boolean;
}

export const config = new Option('--config <file>', 'the config (default: countersign.config.ts, .mjs or .js)');
export const nestModule = new Option(
  '--module <file>',
  'take the config from a Nest app: its built root module, such as dist/app.module.js',
).conflicts(['config', 'dataDir']);
export const dataDir = new Option('--data-dir <dir>', 'where the embedded database lives').default(DEFAULTS.dataDir);
export const json = new Option('--json', 'print JSON, for scripts');

/** Adds a command that asks a running server, and so takes `RemoteOptions`. */
export function remoteCommand(group: Command, name: string, description: string): Command {
  return group
    .command(name)
    .description(description)
    .option('--url <url>', `the server (default: COUNTERSIGN_URL, else http://${DEFAULTS.host}:${DEFAULTS.port})`)
    .option('--token <token>', 'an API key or a token (default: COUNTERSIGN_TOKEN, which other users cannot see)')
    .addOption(json);
}

/** Adds a group's `list`, which takes `ListOptions`. */
export function listCommand(group: Command, description: string): Command {
  return remoteCommand(group, 'list', description)
    .option('--limit <n>', 'how many to a page, at most 500', parseWholeNumber, 50)
    .option('--cursor <cursor>', 'go on from the end of an earlier page')
    .option('--all', 'read every page');
}

export function parsePort(text: string): number {
  const port = portOf(text);
  if (port === undefined) throw new InvalidArgumentError('Use a number from 0 to 65535.');
  return port;
}

export function parseWholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Use a whole number.');
  return Number(text);
}

/** An empty id, as an unset shell variable gives, would make the path that of another route. */
export function parseId(text: string): string {
  if (!/^[\w-]+$/.test(text)) throw new InvalidArgumentError('Use an id, as `list` prints it.');
  return text;
}

export function parseList(text: string): string[] {
  return text.split(',').flatMap((item) => item.trim() || []);
}

export function reportToStandardError(error: unknown, doing: string): void {
  console.error(`countersign: failed while ${doing}: ${error instanceof Error ? error.message : String(error)}`);
}
