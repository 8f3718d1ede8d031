import type { Command } from 'commander';
import { loadChecks } from '../load-checks.js';
import { config, dataDir, json, nestModule } from '../options.js';

/** The commands that open the stored data themselves. */
export function registerData(program: Command): void {
  program
    .command('doctor')
    .description('before a deploy: list what a config would strand, and what it leaves ungated')
    .addOption(config)
    .addOption(nestModule)
    .addOption(dataDir)
    .option('--live', 'also try each model, for a few tokens, and send a test through each webhook and channel')
    .option('--mail-to <address>', 'where the test mail goes (default: its sender)')
    .addOption(json)
    .action((given) => loadChecks(given).then(([{ doctor }, options]) => doctor(options)));

  program
    .command('policy')
    .description('work with the policy')
    .command('test')
    .description("replay stored calls through a config's policy, and print what would change")
    .addOption(config)
    .addOption(nestModule)
    .addOption(dataDir)
    .addOption(json)
    .action((given) => loadChecks(given).then(([{ policyTest }, options]) => policyTest(options)));

  program
    .command('export')
    .description('write all stored data to a file; stop the servers first if you are moving it')
    .argument('<file>', 'a new file, for JSON Lines')
    .addOption(dataDir)
    .action(async (file, options) => (await import('../commands/transfer.js')).exportTo(file, options));

  program
    .command('import')
    .description('load an export into an empty database')
    .argument('<file>', 'a file that export wrote')
    .addOption(dataDir)
    .action(async (file, options) => (await import('../commands/transfer.js')).importFrom(file, options));
}
