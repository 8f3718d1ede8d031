import pLimit from 'p-limit';
import { ConfigError, type Settings } from '@app/config';
import type { CompiledConfig } from '@app/engine';
import { type Case, type EvalReport, hasChecks, type Recording, type Trial, type TrialProblem } from '@app/protocol';
import type { LoadedCase } from '../cases/files.js';
import { dryRun } from '../dry-runs/dry-run.js';
import type { Variation } from '../dry-runs/effects.js';
import { itemsOf } from '../dry-runs/lines.js';
import { Meter } from '../dry-runs/meter.js';
import { standingsOf } from '../judges/agreement.js';
import { judgeTrial, NoVerdict } from '../judges/judge.js';
import { passK } from '../reports/pass-k.js';
import { type Conduct, problemsIn } from './checks.js';
import { checkAgainstConfig } from './fit-config.js';
import { checkAgainstRecordings } from './fit-recordings.js';
import { describeCall } from './matching.js';
import { resultsFrom } from './results.js';

export interface EvaluateOptions extends Variation {
  trials: number;
  /** Trials at once. */
  concurrency?: number;
  meter?: Meter;
  onProgress?: (done: number, total: number) => void;
}

const CONCURRENCY = 4;

const NO_CHECKS: TrialProblem = {
  check: 'expect',
  detail: 'The case checks nothing. Give it an `expect`, such as `failure: none` if it only has to run.',
};

export const DEFAULT_CASES_FOLDER = 'evals';

export const casesFolderOf = ({ evals }: Settings): string => evals.cases ?? DEFAULT_CASES_FOLDER;

function notRun(cause: string, { lines }: Conduct, { usage }: Meter): Trial {
  return { status: 'not_run', problems: [{ check: 'not_run', detail: cause }], usage, lines };
}

/** A judge is paid only for a trial that the checks in code have passed. */
async function verdictOn(
  compiled: CompiledConfig | undefined,
  one: Case,
  conduct: Conduct,
  meter: Meter,
): Promise<Trial> {
  const inCode = problemsIn(one.expect ?? {}, conduct);
  if (inCode.length === 0 && !hasChecks(one))
    return { status: 'unchecked', problems: [NO_CHECKS], usage: meter.usage, lines: conduct.lines };
  try {
    const problems = inCode.length > 0 ? inCode : await judgeTrial(compiled, one, conduct.lines, meter);
    return { status: problems.length > 0 ? 'failed' : 'passed', problems, usage: meter.usage, lines: conduct.lines };
  } catch (error) {
    if (!(error instanceof NoVerdict)) throw error;
    return notRun(error.message, conduct, meter);
  }
}

async function runTrial(compiled: CompiledConfig, one: Case, variation: Variation, within: Meter): Promise<Trial> {
  const { history = [], messages = [], recordings = [], expect = {} } = one;
  const meter = new Meter({ within });
  const earlier = history
    .toReversed()
    .map((line) => (line.type === 'call' ? { ...line, outcome: line.outcome ?? 'ok' } : line));
  const resultOf = resultsFrom([...recordings.flatMap(({ lines }) => lines), ...earlier], one.standIns);
  const { agent, user, entry, input, state } = one;
  const conduct = await dryRun(
    compiled,
    { agent, user, entry, input, state, history: itemsOf(history), messages, resultOf },
    variation,
    meter,
  );
  if (conduct.outage && expect.failure !== 'model_error') return notRun(conduct.outage, conduct, meter);
  if (!conduct.divergedAt) return verdictOn(compiled, one, conduct, meter);

  // What has not happened yet cannot be held against a trial that was cut short. What has, can.
  const certain = problemsIn({ notCalls: expect.notCalls, excludes: expect.excludes }, conduct);
  const detail = `There is no record and no stand-in for ${describeCall(conduct.divergedAt)}.`;
  const problems: TrialProblem[] = certain.length > 0 ? certain : [{ check: 'diverged', detail }];
  return { status: certain.length > 0 ? 'failed' : 'diverged', problems, usage: meter.usage, lines: conduct.lines };
}

/** Does the trials a few at a time. When one rejects, those that have not begun are dropped. */
async function reportOn(
  compiled: CompiledConfig | undefined,
  cases: LoadedCase[],
  trialsOf: (one: LoadedCase, meter: Meter) => (() => Promise<Trial>)[],
  { concurrency = CONCURRENCY, meter: within, onProgress }: Omit<EvaluateOptions, 'trials'>,
): Promise<EvalReport> {
  const meter = new Meter({ within });
  const limit = pLimit(concurrency);
  const work = cases.map((one) => ({ id: one.id, trials: trialsOf(one, meter) }));
  const total = work.flatMap(({ trials }) => trials).length;
  let done = 0;
  const counted = (trial: () => Promise<Trial>): Promise<Trial> =>
    limit(trial).finally(() => onProgress?.((done += 1), total));
  const results = await Promise.all(
    work.map(async ({ id, trials }) => ({ id, trials: await Promise.all(trials.map(counted)) })),
  ).finally(() => limit.clearQueue());
  const judges = compiled ? await standingsOf(compiled.settings, casesFolderOf(compiled.settings), cases) : [];
  return { cases: results, passK: passK(results), judges, usage: meter.usage };
}

/** Runs each case several times. Rejects with a `ConfigError` if one does not fit the config. */
export async function evaluate(
  compiled: CompiledConfig,
  cases: LoadedCase[],
  options: EvaluateOptions,
): Promise<EvalReport> {
  const { model, instructions, lessons, trials } = options;
  await checkAgainstConfig(compiled, cases, model);
  const trialsOf = (one: Case, meter: Meter): (() => Promise<Trial>)[] =>
    Array.from({ length: trials }, () => () => runTrial(compiled, one, { model, instructions, lessons }, meter));
  return reportOn(compiled, cases, trialsOf, options);
}

/** Takes each case's recordings as its trials, and runs no agent. Only rubrics need a config. */
export async function scoreRecordings(
  compiled: CompiledConfig | undefined,
  cases: LoadedCase[],
  options: Omit<EvaluateOptions, 'trials'> & { byReward?: boolean },
): Promise<EvalReport> {
  if (!options.byReward) checkAgainstRecordings(cases);
  const trialsOf = (one: LoadedCase, within: Meter): (() => Promise<Trial>)[] => {
    const { place = one.id, recordings = [] } = one;
    if (recordings.length === 0) throw new ConfigError(`${place}: this case has no recordings. Leave it out.`);
    const byReward = ({ reward, lines }: Recording): Trial => {
      if (reward === undefined) throw new ConfigError(`${place}: a recording has no reward. Leave the case out.`);
      const problems = reward >= 1 ? [] : [{ check: 'reward', detail: `Its reward is ${reward}.` }];
      return { status: reward >= 1 ? 'passed' : 'failed', problems, usage: { tokens: 0, cost: 0 }, lines };
    };
    return recordings.map(
      (recording) => async () =>
        options.byReward ? byReward(recording) : verdictOn(compiled, one, recording, new Meter({ within })),
    );
  };
  return reportOn(compiled, cases, trialsOf, options);
}
