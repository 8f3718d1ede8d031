#!/usr/bin/env node
import { Command, Option } from 'commander';
import { environment, parsePort, version } from './options.js';

// Each command is loaded when it is run, so that `--help` and `token` do not wait for the server's modules.

// An empty variable counts as unset, and Commander would read it as a value.
if (!environment('PORT')) delete process.env.PORT;

const config = new Option('--config <file>', 'the config (default: countersign.config.ts, .mjs or .js)');
const dataDir = new Option('--data-dir <dir>', 'where the embedded database lives').default('.countersign');
const json = new Option('--json', 'print JSON, for scripts');

const program = new Command('countersign').description('Agents whose risky calls wait for a person.').version(version);

program.configureOutput({
  outputError: (text, write) => write(text.replace(/^error:/, 'countersign:').replace(/\n(?=.)/g, ' ')),
});
program.addHelpText(
  'after',
  `
Environment:
  DATABASE_URL        a Postgres server (default: the embedded database)
  COUNTERSIGN_SECRET  signs tokens (default: made once and kept with the data)
  OPENAI_API_KEY      the model's key
  OPENAI_BASE_URL     the model's address, if it is not at OpenAI`,
);

program
  .command('serve')
  .description('run the chat, the console, the API and the worker')
  .addOption(config)
  .addOption(new Option('--port <n>', 'the port; 0 picks a free one').env('PORT').default(3000).argParser(parsePort))
  .option('--host <host>', 'the address to bind', '127.0.0.1')
  .addOption(dataDir)
  .addOption(
    new Option('--role <role>', "this node's part in a cluster").choices(['api', 'worker', 'both']).default('both'),
  )
  .action(async (options) => (await import('./commands/serve.js')).serve(options));

program
  .command('init')
  .description('write a small working config in this folder')
  .action(async () => (await import('./commands/init.js')).init());

program
  .command('token')
  .description('print a token for a customer or a member of staff')
  .argument('<user>', "the user's id")
  .option('--name <name>', 'the name that staff see')
  .option('--roles <roles>', 'separated by commas, such as reviewer,finance')
  .option('--expires-in <duration>', 'such as 30m, 12h or 7d', '12h')
  .addOption(dataDir)
  .action(async (user, options) => (await import('./commands/token.js')).token(user, options));

program
  .command('doctor')
  .description('before a deploy: list what a config would strand, and what it leaves ungated')
  .addOption(config)
  .addOption(dataDir)
  .addOption(json)
  .action(async (options) => (await import('./commands/doctor.js')).doctor(options));

program
  .command('policy')
  .description('work with the policy')
  .command('test')
  .description("replay stored calls through a config's policy, and print what would change")
  .addOption(config)
  .addOption(dataDir)
  .addOption(json)
  .action(async (options) => (await import('./commands/policy-test.js')).policyTest(options));

program
  .command('export')
  .description('write all stored data to a file; stop the servers first if you are moving it')
  .argument('<file>', 'a new file, for JSON Lines')
  .addOption(dataDir)
  .action(async (file, options) => (await import('./commands/transfer.js')).exportTo(file, options));

program
  .command('import')
  .description('load an export into an empty database')
  .argument('<file>', 'a file that export wrote')
  .addOption(dataDir)
  .action(async (file, options) => (await import('./commands/transfer.js')).importFrom(file, options));

/** Exits outright once the output is written, because a config may have opened connections of its own. */
function exit(): void {
  process.stdout.write('', () => process.exit());
}

try {
  await program.parseAsync();
} catch (error) {
  const isMistake = error instanceof Error && ['ConfigError', 'StoreError'].includes(error.name);
  console.error(isMistake ? `countersign: ${error.message}` : error);
  process.exitCode = 1;
}
exit();
