import type { Command } from 'commander';
import { listCommand, parseId, remoteCommand } from '../options.js';

const load = () => import('../commands/memories.js');

export function registerMemories(program: Command): void {
  const group = program.command('memories').description('see and delete what agents remember');

  listCommand(group, "list a user's memories, newest first")
    .option('--user <id>', 'whose, as an operator (default: your own)')
    .option('--issuer <issuer>', 'needed only if several have a user with that id')
    .action(async (options) => (await load()).list(options));

  remoteCommand(group, 'delete', 'delete a memory')
    .argument('<id>', "the memory's id", parseId)
    .action(async (id, options) => (await load()).remove(id, options));
}
