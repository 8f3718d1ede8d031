import type { ReactNode } from 'react';
import type { PlanEntry, PlanStep } from '@app/client';
import { Exact } from './text/exact.js';

const STEP_STATUSES: Record<PlanStep['status'], string> = { pending: 'To do', active: 'Under way', done: 'Done' };

function Step({ step: { title, status, checked, result, failedChecks } }: { step: PlanStep }): ReactNode {
  return (
    <li data-status={status}>
      <span className="tick" role="img" aria-label={STEP_STATUSES[status]} />
      <div>
        <bdi>{title}</bdi> {checked && status === 'done' && <span className="badge good">Checked</span>}
        {failedChecks.map(({ check, critique }, index) => (
          <p key={index} className="quiet failed">
            The check “{check}” failed: <Exact text={critique} />
          </p>
        ))}
        {result && (
          <p className="quiet">
            <Exact text={result} />
          </p>
        )}
      </div>
    </li>
  );
}

/** Results, failed checks and the reason for a stop reach only staff. */
export function Checklist({ plan: { goal, status, steps, whyStopped } }: { plan: PlanEntry }): ReactNode {
  const progress = `${steps.filter((step) => step.status === 'done').length} of ${steps.length} done`;
  return (
    <div className="checklist panel stack tight" role="group" aria-label="Plan">
      <p className="row spread">
        <strong>
          <bdi>{goal}</bdi>
        </strong>
        <span className={`badge ${{ active: 'info', done: 'good', stopped: 'neutral' }[status]}`}>
          {status === 'stopped' ? `Stopped with ${progress}` : progress}
        </span>
      </p>
      <ol className="items">
        {steps.map((step, index) => (
          <Step key={index} step={step} />
        ))}
      </ol>
      {whyStopped && (
        <p className="quiet">
          Why it stopped: <Exact text={whyStopped} />
        </p>
      )}
    </div>
  );
}
