import type { Command } from 'commander';
import { remoteCommand } from '../options.js';

const load = () => import('../commands/learning.js');

export function registerLearning(program: Command): void {
  remoteCommand(program, 'learn', 'have the server propose and measure lessons, and wait for the result').action(
    async (options) => (await load()).learn(options),
  );

  const group = program.command('lessons').description("see and roll back agents' lessons");

  remoteCommand(group, 'list', "print each agent's active lessons").action(async (options) =>
    (await load()).list(options),
  );

  remoteCommand(group, 'rollback', "return an agent's lessons to the version before")
    .argument('<agent>', "the agent's name")
    .action(async (agent, options) => (await load()).rollBack(agent, options));
}
