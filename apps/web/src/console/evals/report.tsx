import type { ReactNode } from 'react';
import { causeIn, type EvalReport, isUnchecked, notRunIn, passesIn, passRateOf } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Badge } from '../parts/badge.js';
import { TokensAndCost } from '../parts/cost.js';
import { asPercent, counted } from '../parts/figures.js';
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
  if (passesIn(result.trials) === result.trials.length) return <p className="step">{summary}</p>;
  return (
    <Fold className="step" summary={summary}>
      <Trials trials={result.trials} />
    </Fold>
  );
}

export function Report({ report: { cases, passK, judges, usage } }: { report: EvalReport }): ReactNode {
  const trials = cases.flatMap((one) => one.trials);
  const notRun = notRunIn(trials).length;
  const unchecked = cases.filter(isUnchecked).length;
  return (
    <div className="report stack tight">
      {notRun > 0 && passK.length > 0 && (
        <p className="callout warn">
          <strong>These scores leave out {counted(notRun, 'trial')} that could not be run.</strong>{' '}
          <Exact text={causeIn(trials) ?? ''} />
        </p>
      )}
      {unchecked > 0 && passK.length > 0 && (
        <p className="callout warn">
          <strong>These scores leave out {counted(unchecked, 'case')} with no checks.</strong>
        </p>
      )}
      <Table
        heads={['Trials that all pass', 'Chance', '95% interval']}
        rows={passK.map(({ k, value, low, high }) => [
          `pass^${k}`,
          asPercent(value),
          `${asPercent(low)} to ${asPercent(high)}`,
        ])}
        empty="There is no score."
      />
      {passK.length > 0 && (
        <p className="quiet">pass^k is the chance that k trials of a case all pass. Few cases give a wide interval.</p>
      )}
      <p className="quiet">
        {counted(cases.length, 'case')} · <TokensAndCost usage={usage} />
      </p>
      <h3>Cases, worst first</h3>
      {cases
        .toSorted((one, other) => (passRateOf(one) ?? -1) - (passRateOf(other) ?? -1))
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
