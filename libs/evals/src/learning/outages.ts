import type { EvalReport, Trial } from '@app/protocol';
import { NO_VERDICT } from '../judges/judge.js';
import { passK } from '../reports/pass-k.js';

const metOutage = ({ lines = [], problems }: Trial): boolean =>
  lines.some((line) => line.type === 'failure' && line.code === 'model_error') ||
  problems.some(({ detail }) => detail.startsWith(NO_VERDICT));

/** For what a candidate must beat. A trial that a model did not answer counts as passed, so an outage is never a gain. */
export function excusingOutages(report: EvalReport): EvalReport {
  const cases = report.cases.map((one) => ({
    ...one,
    trials: one.trials.map((trial): Trial => (metOutage(trial) ? { ...trial, status: 'passed' } : trial)),
  }));
  return { ...report, cases, passK: passK(cases) };
}
