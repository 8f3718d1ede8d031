import { type Command, InvalidArgumentError, Option } from 'commander';
import { loadChecks } from '../load-checks.js';
import { config, json, listCommand, nestModule, parseId, parseList, parseWholeNumber } from '../options.js';
import { remoteCommand } from '../options.js';

const KINDS = ['rejection', 'edit', 'thumbs_down', 'failure', 'approval'];

const kind = (): Option => new Option('--kind <kind>', 'only these (default: all but approvals)').choices(KINDS);
const out = (): Option =>
  new Option('--out <folder>', "where to write (default: the config's evals.cases, else evals)");

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError('Use a number from 1 to 9999.');
  return Number(text);
}

function parseShare(text: string): number {
  if (!/^(0?\.\d+|[01](\.0*)?)$/.test(text)) throw new InvalidArgumentError('Use a number from 0 to 1.');
  return Number(text);
}

function parsePattern(text: string): RegExp {
  try {
    return new RegExp(text, 'u');
  } catch {
    throw new InvalidArgumentError('Use a regular expression.');
  }
}

function registerCases(program: Command): void {
  const load = () => import('../commands/cases.js');
  const group = program.command('cases').description('make test cases of what went wrong');

  listCommand(group, 'list what a case can be made from, newest first')
    .addOption(kind())
    .action(async (options) => (await load()).list(options));

  remoteCommand(group, 'add', 'write case files, with personal data replaced')
    .argument('[ids...]', 'from `cases list`, or the id of a card or a session')
    .option('--all', 'everything that `cases list` shows')
    .addOption(kind())
    .addOption(out())
    .addOption(config)
    .action(async (ids, options) => (await load()).add(ids, options));

  group
    .command('import')
    .description('write case files from Chat Completions transcripts or τ-bench results')
    .argument('<file>', 'JSON Lines or JSON')
    .option(
      '--writes <tools>',
      'tools that may take effect only as `expectedActions` says, separated by commas',
      parseList,
    )
    .option('--error-pattern <regex>', 'an output that matches is a call that failed', parsePattern)
    .option('--no-redact', 'keep personal data')
    .addOption(out())
    .addOption(config)
    .addOption(json)
    .action(async (file, options) => (await load()).importFile(file, options));
}

export function registerEvals(program: Command): void {
  remoteCommand(program, 'fork', 'play a stored run again, with no real tool, beside what happened')
    .argument('<session>', "the session's id", parseId)
    .option('--at <seq>', 'the event to start from (default: the last message)', parseWholeNumber)
    .option('--message <text>', "in the place of the run's message")
    .option('--instructions <file>', "a file, in the place of the agent's instructions")
    .option('--agent <name>', 'whose instructions (default: the agent at that step)')
    .option('--model <name>', 'for every agent')
    .option('--config <file>', "run here with this config, in the place of the server's")
    .action(async (id, options) => (await import('../commands/fork.js')).fork(id, options));

  registerCases(program);

  remoteCommand(program, 'eval', 'run cases against the config, with no real tool')
    .argument('[paths...]', "case files and folders (default: the config's evals.cases, else evals)")
    .addOption(config)
    .addOption(nestModule)
    .option('--trials <n>', 'for each case', parseCount, 3)
    .option('--concurrency <n>', 'trials at once', parseCount, 4)
    .option('--model <name>', 'for every agent')
    .option('--recorded', "score the cases' recordings, and run no agent")
    .option('--rewards', "take each recording's own reward as its verdict")
    .option('--baseline <file>', 'a report from --json: fail only on cases that do worse than there')
    .option('--min-pass <share>', 'fail only if pass^1 is under this', parseShare)
    .option('--junit <file>', 'also write JUnit XML')
    .option('--lessons', "give the agents the server's active lessons")
    .option('--publish', 'store the report on the server, for its console')
    .action((paths, given) => loadChecks(given).then(([{ runEval }, options]) => runEval(paths, options)));

  remoteCommand(
    program.command('judges').description('measure the judges of evals'),
    'check',
    "set a judge's verdicts beside reviewers' decisions",
  )
    .argument('<judge>', 'a name in evals.judges')
    .argument('[paths...]', "cases made from decisions (default: the server's latest decisions)")
    .addOption(config)
    .action(async (name, paths, options) => (await import('../commands/judges.js')).check(name, paths, options));
}
