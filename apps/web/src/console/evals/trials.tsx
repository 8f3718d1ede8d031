import type { ReactNode } from 'react';
import { inWords, isUnchecked, type Label, notRunIn, passesIn, scoredIn, type Trial } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { asCount, counted } from '../parts/figures.js';
import { DryRunLine } from '../fork/dry-run-line.js';

export function tallyOf(trials: Trial[]): Label {
  const [passes, scored] = [passesIn(trials), scoredIn(trials).length];
  const notRun = notRunIn(trials).length;
  if (scored === 0 && isUnchecked({ trials })) return ['Has no checks', 'warn'];
  if (notRun > 0 && scored === 0) return ['Could not be run', 'warn'];
  const tally = `${asCount(passes)} of ${counted(scored, 'trial')} passed`;
  if (notRun > 0) return [`${tally}, ${asCount(notRun)} not run`, passes < scored ? 'bad' : 'warn'];
  return [tally, passes < scored ? 'bad' : 'good'];
}

/** What went wrong in one case's trials. */
export function Trials({ trials }: { trials: Trial[] }): ReactNode {
  const problems = trials.flatMap((trial) =>
    trial.problems.map(({ check, detail }) => `${detail} (${inWords(check)})`),
  );
  const diverged = trials.filter(({ status }) => status === 'diverged').length;
  const lines = scoredIn(trials).find((trial) => trial.status !== 'passed' && trial.lines)?.lines;
  return (
    <div className="stack tight">
      <ul className="values" aria-label="Problems">
        {[...new Set(problems)].map((problem) => (
          <li key={problem}>
            <Exact text={problem} />{' '}
            <span className="quiet">· {counted(problems.filter((one) => one === problem).length, 'time')}</span>
          </li>
        ))}
      </ul>
      {diverged > 0 && (
        <p className="callout warn">
          <strong>{counted(diverged, 'trial')} diverged:</strong> a call had no recorded result and no stand-in. If that
          call is fine, add a stand-in to the case.
        </p>
      )}
      {lines && <p className="quiet">The first trial that did not pass:</p>}
      {lines?.map((line, index) => (
        <div key={index} className="side">
          <DryRunLine line={line} />
        </div>
      ))}
    </div>
  );
}
