import type { ReactNode } from 'react';
import type { JudgeStanding } from '@app/protocol';
import { Badge } from '../parts/badge.js';
import { Table } from '../parts/table.js';

export function Judge({ standing: { name, agreement } }: { standing: JudgeStanding }): ReactNode {
  const kappa = agreement?.kappa ?? null;
  return (
    <div className="step stack tight" role="group" aria-label={`Judge ${name}`}>
      <p className="row spread">
        <code>{name}</code>
        <Badge label={kappa === null ? ['Not checked', 'warn'] : [`Kappa ${kappa.toFixed(2)}`, 'info']} />
      </p>
      {agreement && (
        <Table
          heads={['Reviewers', 'Judge passed', 'Judge failed']}
          rows={[
            ['Approved', agreement.approved.passed, agreement.approved.failed],
            ['Rejected', agreement.rejected.passed, agreement.rejected.failed],
          ]}
        />
      )}
      <p className="quiet">
        {kappa === null
          ? 'Nobody has compared its verdicts with reviewers’ decisions, so they may not agree.'
          : 'Kappa is 1 when it always agrees with reviewers, and 0 when it does no better than chance.'}
      </p>
    </div>
  );
}
