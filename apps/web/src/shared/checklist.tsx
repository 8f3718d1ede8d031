import type { ReactNode } from 'react';
import type { PlanEntry, PlanStep } from '@app/client';
import { useLanguage } from './language.js';
import { Exact } from './text/exact.js';

function Step({ step: { title, status, checked, result, failedChecks } }: { step: PlanStep }): ReactNode {
  const { t } = useLanguage();
  return (
    <li data-status={status}>
      <span className="tick" role="img" aria-label={t(`plan.${status}`)} />
      <div>
        <bdi>{title}</bdi> {checked && status === 'done' && <span className="badge good">{t('plan.checked')}</span>}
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
  const { t } = useLanguage();
  const progress = { done: steps.filter((step) => step.status === 'done').length, total: steps.length };
  return (
    <div className="checklist panel stack tight" role="group" aria-label={t('plan.title')}>
      <p className="row spread">
        <strong>
          <bdi>{goal}</bdi>
        </strong>
        <span className={`badge ${{ active: 'info', done: 'good', stopped: 'neutral' }[status]}`}>
          {t(status === 'stopped' ? 'plan.stopped' : 'plan.progress', progress)}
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
