#!/usr/bin/env node
import { Command } from 'commander';
import { loadEnvFile } from './env-file.js';
import { registerApprovals } from './groups/approvals.js';
import { registerData } from './groups/data.js';
import { registerEvals } from './groups/evals.js';
import { registerKeys } from './groups/keys.js';
import { registerLearning } from './groups/learning.js';
import { registerMemories } from './groups/memories.js';
import { registerServer } from './groups/server.js';
import { registerSessions } from './groups/sessions.js';
import { registerUsers } from './groups/users.js';
import { isMistake, printMistake } from './mistake.js';
import { environment, version } from './options.js';
import { printNote } from './print.js';

// A group only declares its commands and loads each when it is run, so that `--help` does not wait for their modules.
const GROUPS = [
  registerServer,
  registerData,
  registerApprovals,
  registerSessions,
  registerMemories,
  registerUsers,
  registerKeys,
  registerEvals,
  registerLearning,
];

const program = new Command('countersign').description('Agents whose risky calls wait for a person.').version(version);

program.configureOutput({
  outputError: (text) =>
    printNote(
      text
        .replace(/^error: /, '')
        .trim()
        .replaceAll('\n', ' '),
    ),
});
program.addHelpText(
  'after',
  `
Environment, which wins over a file named .env:
  DATABASE_URL        a Postgres server (default: the embedded database)
  COUNTERSIGN_SECRET  signs tokens (default: made once and kept with the data)
  OPENAI_API_KEY      the model's key
  OPENAI_BASE_URL     the model's address, if it is not at OpenAI
  COUNTERSIGN_URL     the server that client commands ask (default: this machine's)
  COUNTERSIGN_TOKEN   the API key or token that they show it`,
);
for (const register of GROUPS) register(program);

/**
 * A config may have opened connections of its own, which must not keep the process. The pause is for Node 24, where
 * `process.exit` can wait for ever on a compiler thread that is itself waiting for a garbage collection.
 */
function exit(): void {
  process.stdout.write('', () => setTimeout(() => process.exit(), 250).unref());
}

try {
  await loadEnvFile();
  // An empty variable counts as unset, and Commander would read it as a value.
  for (const name of ['PORT', 'COUNTERSIGN_SHUTDOWN_TIMEOUT']) if (!environment(name)) delete process.env[name];
  await program.parseAsync();
} catch (error) {
  if (isMistake(error)) printMistake(error);
  else console.error(error);
  process.exitCode = 1;
}
exit();
