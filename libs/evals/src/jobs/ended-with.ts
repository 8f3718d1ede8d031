import { causeIn, type EvalJob, notRunIn, scoredIn } from '@app/protocol';

export type Reports = Partial<Pick<EvalJob, 'evaluation' | 'learning'>>;

function problemIn({ evaluation, learning }: Reports): string | null {
  const trials = evaluation?.cases.flatMap((one) => one.trials) ?? [];
  if (trials.length > 0 && scoredIn(trials).length === 0)
    return `No trial could be ${notRunIn(trials).length > 0 ? 'run' : 'scored'}. ${causeIn(trials) ?? ''}`.trim();
  const stuck = learning?.agents.find(({ outcome }) => outcome === 'not_run');
  return stuck ? `The round could not be run for ${stuck.agent}. ${stuck.why}` : null;
}

/** How a job ends that has come to its report. One whose models did not answer has failed, and has no score. */
export function endedWith(reports: Reports): Reports & Pick<EvalJob, 'status' | 'problem'> {
  const problem = problemIn(reports);
  return { ...reports, status: problem ? 'failed' : 'done', problem };
}
