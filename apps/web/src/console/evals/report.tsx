import type { ReactNode } from 'react';
import { type EvalReport, passRateOf } from '@app/protocol';
import { Badge } from '../parts/badge.js';
import { asPercent, asUsage, counted } from '../parts/figures.js';
import { Fold } from '../parts/fold.js';
import { Table } from '../parts/table.js';
import { Judge } from './judge.js';
import { tallyOf, Trials } from './trials.js';

type Result = EvalReport['cases'][number];

function CaseResult({ result }: { result: Result }): ReactNode {
  const summary = (
    <>
      <bdi>{result.id}</bdi> <Badge label={tallyOf(result.trials)} />
    </>
  );
  if (passRateOf(result) === 1) return <p className="step">{summary}</p>;
  return (
    <Fold className="step" summary={summary}>
      <Trials trials={result.trials} />
    </Fold>
  );
}

export function Report({ report: { cases, passK, judges, usage } }: { report: EvalReport }): ReactNode {
  return (
    <div className="report stack tight">
      <Table
        heads={['Trials that all pass', 'Chance', '95% interval']}
        rows={passK.map(({ k, value, low, high }) => [
          `pass^${k}`,
          asPercent(value),
          `${asPercent(low)} to ${asPercent(high)}`,
        ])}
        empty="No case was run."
      />
      <p className="quiet">pass^k is the chance that k trials of a case all pass. Few cases give a wide interval.</p>
      <p className="quiet">
        {counted(cases.length, 'case')} · {asUsage(usage)}
      </p>
      <h3>Cases, worst first</h3>
      {cases
        .toSorted((one, other) => passRateOf(one) - passRateOf(other))
        .map((result) => (
          <CaseResult key={result.id} result={result} />
        ))}
      {judges.length > 0 && <h3>Judges</h3>}
      {judges.map((standing) => (
        <Judge key={standing.name} standing={standing} />
      ))}
    </div>
  );
}
