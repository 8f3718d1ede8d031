import { type EvalReport, scoredIn } from '@app/protocol';

/** For keeping: of each case, only the first trial that ran and did not pass keeps its conversation. */
export function inBrief(report: EvalReport): EvalReport {
  const cases = report.cases.map(({ id, trials }) => {
    const shown = scoredIn(trials).find(({ status }) => status !== 'passed');
    return { id, trials: trials.map((trial) => (trial === shown ? trial : { ...trial, lines: undefined })) };
  });
  return { ...report, cases };
}
