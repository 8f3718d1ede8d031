import type { Comparison } from '@app/evals';
import { causeIn, type EvalReport, isUnchecked, notRunIn, passesIn, scoredIn } from '@app/protocol';
import { count, printLine, shorten, spent } from './print.js';
import { printFields, printTable } from './table.js';

const BAR_WIDTH = 30;

/** Only on a terminal, where the line can be redrawn. */
export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '.');
  process.stderr.write(`\r\x1b[K${done < total ? `[${bar}] ${done} of ${total} trials` : ''}`);
}

function printCases({ cases }: EvalReport): void {
  printTable(cases, {
    CASE: ({ id }) => id,
    PASSED: ({ trials }) =>
      scoredIn(trials).length > 0
        ? `${passesIn(trials)}/${scoredIn(trials).length}`
        : isUnchecked({ trials })
          ? 'no checks'
          : 'not run',
    DIVERGED: ({ trials }) => trials.filter(({ status }) => status === 'diverged').length || null,
    'FIRST PROBLEM': ({ trials }) => shorten(trials.flatMap(({ problems }) => problems)[0]?.detail ?? '', 120),
  });
}

export function printReport(report: EvalReport, comparison: Comparison | undefined, currency: string): void {
  const { cases, passK, judges, usage } = report;
  const trials = cases.flatMap((one) => one.trials);
  const scored = scoredIn(trials);
  const notRun = notRunIn(trials).length;
  const checks = scored.flatMap(({ problems }) => problems.map(({ check }) => check));
  printCases(report);
  printLine();
  printFields({
    Trials:
      scored.length > 0
        ? `${passesIn(scored)} of ${scored.length} passed, in ${count(cases.length, 'case')}`
        : undefined,
    'Not run': notRun > 0 ? `${count(notRun, 'trial')}. ${causeIn(trials)}` : undefined,
    'No checks': cases.filter(isUnchecked).map(({ id }) => id),
    Problems: [...new Set(checks)].map((check) => `${check}: ${checks.filter((one) => one === check).length}`),
    ...Object.fromEntries(
      passK.map(({ k, value, low, high }) => [
        `pass^${k}`,
        `${value.toFixed(2)} (95%: ${low.toFixed(2)} to ${high.toFixed(2)})`,
      ]),
    ),
    Judges: judges.map(
      ({ name, agreement }) =>
        `${name}: ${agreement ? `kappa ${agreement.kappa?.toFixed(2)}` : 'NOT CHECKED against reviewers'}`,
    ),
    Baseline:
      comparison &&
      `${comparison.worse.length} worse, ${comparison.better.length} better, ${comparison.gone.length} gone`,
    Worse: comparison?.worse,
    Better: comparison?.better,
    Gone: comparison?.gone,
  });
  if (usage.tokens > 0) printLine(spent(usage, currency));
}
