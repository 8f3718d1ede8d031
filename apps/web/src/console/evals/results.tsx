import type { ReactNode } from 'react';
import type { EvalJob, Label } from '@app/protocol';
import { Empty } from '../../shared/states.js';
import { Report } from './report.js';
import { EvalJobs } from '../parts/eval-jobs.js';
import { tallyOf } from './trials.js';

const labelOf = ({ evaluation }: EvalJob): Label => tallyOf(evaluation?.cases.flatMap(({ trials }) => trials) ?? []);

export function Results(): ReactNode {
  return (
    <EvalJobs
      kind="eval"
      title="Reports"
      action="Run the committed cases"
      empty={<Empty title="No report yet">Run the cases here, or store one with “countersign eval --publish”.</Empty>}
      labelOf={labelOf}
      reportOf={({ evaluation }) => evaluation && <Report report={evaluation} />}
    />
  );
}
