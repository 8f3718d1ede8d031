import type { Command } from 'commander';
import { listCommand, parseId, parseList, remoteCommand } from '../options.js';

const load = () => import('../commands/keys.js');

export function registerKeys(program: Command): void {
  const group = program.command('keys').description('manage API keys, as an admin');

  listCommand(group, 'list keys, oldest first').action(async (options) => (await load()).list(options));

  remoteCommand(group, 'create', 'make a key, and print it this once')
    .argument('<label>', 'what it is for')
    .requiredOption('--roles <roles>', 'separated by commas, such as operator or metrics', parseList)
    .option('--expires-in <duration>', 'such as 12h or 90d (default: never)')
    .action(async (label, options) => (await load()).create(label, options));

  remoteCommand(group, 'revoke', 'revoke a key, and end its sockets')
    .argument('<id>', "the key's id", parseId)
    .action(async (id, options) => (await load()).revoke(id, options));
}
