import type { Command } from 'commander';
import { listCommand, parseList, remoteCommand } from '../options.js';

const load = () => import('../commands/users.js');

const ROLES = 'separated by commas, such as reviewer,finance';

export function registerUsers(program: Command): void {
  const group = program.command('users').description('manage staff accounts, as an admin');
  const onAccount = (name: string, description: string): Command =>
    remoteCommand(group, name, description).argument('<account>', 'its id or its email');

  listCommand(group, 'list accounts, oldest first').action(async (options) => (await load()).list(options));

  remoteCommand(group, 'invite', 'make an account, and print the link that sets its password')
    .argument('<email>', 'what they will sign in with')
    .requiredOption('--roles <roles>', ROLES, parseList)
    .option('--name <name>', 'the name that staff see')
    .action(async (email, options) => (await load()).invite(email, options));

  onAccount('reinvite', 'print a new link, for a lost invitation or password').action(async (account, options) =>
    (await load()).reinvite(account, options),
  );

  onAccount('roles', "replace an account's roles")
    .argument('<roles>', ROLES, parseList)
    .action(async (account, roles, options) => (await load()).change(account, { roles }, options));

  onAccount('disable', 'end its sign-ins, and stop its keys').action(async (account, options) =>
    (await load()).change(account, { disabled: true }, options),
  );

  onAccount('enable', 'let it sign in, and its keys work, again').action(async (account, options) =>
    (await load()).change(account, { disabled: false }, options),
  );
}
