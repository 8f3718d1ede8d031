import { type Command, Option } from 'commander';
import { config, dataDir, DEFAULTS, parsePort, parseList, ROLES } from '../options.js';

/** Under the 30 seconds that Kubernetes allows by default. */
const SHUTDOWN_TIMEOUT = '25s';

const port = new Option('--port <n>', 'the port; 0 picks a free one')
  .env('PORT')
  .default(DEFAULTS.port)
  .argParser(parsePort);
const host = new Option('--host <host>', 'the address to bind').default(DEFAULTS.host);

export function registerServer(program: Command): void {
  program
    .command('serve')
    .description('run the chat, the console, the API and the worker')
    .addOption(config)
    .addOption(port)
    .addOption(host)
    .addOption(dataDir)
    .addOption(new Option('--role <role>', "this node's part in a cluster").choices(ROLES).default(DEFAULTS.role))
    .addOption(
      new Option('--shutdown-timeout <duration>', 'how long a stopping node may take to finish its steps')
        .env('COUNTERSIGN_SHUTDOWN_TIMEOUT')
        .default(SHUTDOWN_TIMEOUT),
    )
    .action(async (options) => (await import('../commands/serve.js')).serve(options));

  program
    .command('dev')
    .description('serve, reload at each edit, and print each handoff, call and verdict')
    .addOption(config)
    .addOption(port)
    .addOption(host)
    .addOption(dataDir)
    .option('--watch <paths...>', 'also reload for these, such as prompts that the config reads', [])
    .action(async (options) => (await import('../commands/dev.js')).dev(options));

  program
    .command('init')
    .description('write a small working config and its test in this folder')
    .option('--app <name>', "the name that the database remembers (default: the folder's, with a random ending)")
    .action(async (options) => (await import('../commands/init.js')).init(options));

  program
    .command('test')
    .description('run tests that are written for node:test, in TypeScript or JavaScript')
    .argument('[files...]', 'default: countersign.test.ts')
    .action(async (files) => (await import('../commands/test.js')).test(files));

  program
    .command('token')
    .description('print a token for a customer or a member of staff')
    .argument('<user>', "the user's id")
    .option('--name <name>', 'the name that staff see')
    .option('--roles <roles>', 'separated by commas, such as reviewer,finance', parseList)
    .option('--expires-in <duration>', 'such as 30m, 12h or 7d', DEFAULTS.tokenLifetime)
    .addOption(dataDir)
    .action(async (user, options) => (await import('../commands/token.js')).token(user, options));
}
