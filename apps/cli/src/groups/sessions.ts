import type { Command } from 'commander';
import { listCommand, parseId, parseWholeNumber, remoteCommand } from '../options.js';

const load = () => import('../commands/sessions.js');

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function registerSessions(program: Command): void {
  const group = program.command('sessions').description('find, read and follow sessions');

  listCommand(group, 'list sessions, newest first')
    .option('--status <status>', 'idle, running, waiting or human')
    .option('--agent <name>', 'the active agent')
    .option('--user <id>', "the owner's id")
    .option('--from <time>', 'started at or after this: 2026-03-31, 2026-03-31T14:30Z, or 2d for two days ago')
    .option('--to <time>', 'started before this')
    .option('--failure <code>', 'has a run that failed with this code')
    .option('--metadata <key:value>', 'has this in its metadata; can be repeated', collect)
    .option('--text <text>', 'has a message with this in it')
    .option('--needs-person', 'asks for a takeover')
    .action(async (options) => (await load()).list(options));

  remoteCommand(group, 'show', 'print a session and its events')
    .argument('<id>', "the session's id", parseId)
    .action(async (id, options) => (await load()).show(id, options));

  remoteCommand(group, 'tail', "print a session's events, and then new ones until Ctrl-C")
    .argument('<id>', "the session's id", parseId)
    .option('--after <seq>', 'leave out events up to this number', parseWholeNumber, 0)
    .action(async (id, options) => (await load()).tail(id, options));
}
