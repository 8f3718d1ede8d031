import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Settings } from '@app/config';
import { checkModels, type CompiledConfig } from '@app/engine';
import { asJUnit, casesFolderOf, compare, evaluate, inBrief, lessonsIn, loadCases, readReport } from '@app/evals';
import { type Comparison, DEFAULT_CASES_FOLDER, scoreRecordings } from '@app/evals';
import { type EvalReport, passesIn, passRateOf } from '@app/protocol';
import { withCompiledConfig } from '../compiled-config.js';
import { printReport, showProgress } from '../eval-report.js';
import { Mistake } from '../mistake.js';
import type { RemoteOptions } from '../options.js';
import { printJson, printNote } from '../print.js';
import { withClient } from '../remote.js';

interface EvalOptions extends RemoteOptions {
  config?: string | Settings;
  trials: number;
  concurrency: number;
  model?: string;
  recorded?: boolean;
  rewards?: boolean;
  baseline?: string;
  minPass?: number;
  junit?: string;
  lessons?: boolean;
  publish?: boolean;
}

async function reportOn(
  compiled: CompiledConfig | undefined,
  given: string[],
  options: EvalOptions,
): Promise<EvalReport> {
  const { trials, concurrency, model, recorded, rewards } = options;
  const paths = given.length > 0 ? given : [compiled ? casesFolderOf(compiled.settings) : DEFAULT_CASES_FOLDER];
  const cases = await loadCases(paths);
  if (cases.length === 0)
    throw new Mistake(`There are no cases in ${paths.join(', ')}. \`countersign cases add\` makes some.`);
  const pace = { concurrency, onProgress: showProgress };
  if (!compiled || recorded || rewards) return scoreRecordings(compiled, cases, { ...pace, byReward: rewards });
  await checkModels(compiled);
  const allVersions = options.lessons ? (await withClient(options, ({ lessons }) => lessons.list())).items : [];
  return evaluate(compiled, cases, { ...pace, trials, model, lessons: lessonsIn(allVersions) });
}

async function writeJUnit(file: string, report: EvalReport): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, asJUnit(report));
  } catch (error) {
    throw new Mistake(`${file} could not be written (${String(error)}). Pass another --junit.`, { cause: error });
  }
}

/** Every trial must pass, unless a baseline or a least share is given. Even then, every case must have a score. */
function isGoodEnough({ cases, passK }: EvalReport, comparison: Comparison | undefined, minPass?: number): boolean {
  if (!comparison && minPass === undefined) return cases.every(({ trials }) => passesIn(trials) === trials.length);
  const isMeasured = cases.every((one) => passRateOf(one) !== null);
  return isMeasured && !comparison?.worse.length && (passK[0]?.value ?? 0) >= (minPass ?? 0) - 1e-9;
}

export async function runEval(paths: string[], options: EvalOptions): Promise<void> {
  const { config, minPass, junit } = options;
  const baseline = options.baseline === undefined ? undefined : await readReport(options.baseline);
  const needsConfig = config !== undefined || !(options.recorded || options.rewards);
  const run = async (compiled?: CompiledConfig): Promise<[EvalReport, currency?: string]> => [
    await reportOn(compiled, paths, options),
    compiled?.settings.currency,
  ];
  // Without a config no model is asked, so nothing has a cost.
  const [report, currency = ''] = await (needsConfig ? withCompiledConfig(config, run) : run());
  const comparison = baseline && compare(report, baseline);
  if (options.json) printJson({ ...report, comparison });
  else printReport(report, comparison, currency);
  if (junit) await writeJUnit(junit, report);
  if (options.publish) {
    const { id } = await withClient(options, ({ evals }) => evals.start({ kind: 'eval', evaluation: inBrief(report) }));
    printNote(`The report is stored as ${id}.`);
  }
  if (!isGoodEnough(report, comparison, minPass)) process.exitCode = 1;
}
