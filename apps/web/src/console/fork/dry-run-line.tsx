import type { ReactNode } from 'react';
import { type CallLine, inWords, type Label, type Line, type Outcome, OUTCOMES } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { Badge } from '../parts/badge.js';
import { Changes } from '../parts/changes.js';
import { changesBetween } from '../parts/leaves.js';
import { ToolOutput } from '../parts/tool-output.js';
import { Summary } from '../parts/summary.js';

/** For the outcomes whose usual label says that the call ran, which in a dry run none does. */
const ENDINGS: Partial<Record<Outcome, string>> = {
  ok: 'succeeded',
  error: 'failed',
  check_failed: 'failed its check',
  output_blocked: 'output blocked',
  stopped: 'stopped',
  unknown: 'unknown outcome',
};

function labelOf({ outcome, replayed }: CallLine): Label {
  if (!outcome) return ['No result', 'warn'];
  const ending = ENDINGS[outcome];
  if (replayed) return [`Replayed: ${ending ?? inWords(outcome)}`, 'neutral'];
  return replayed === false && ending ? [`Simulated: ${ending}`, 'neutral'] : OUTCOMES[outcome];
}

function Call({ line }: { line: CallLine }): ReactNode {
  const { tool, arguments: args, editedTo, output, replayed } = line;
  return (
    <div className="stack tight">
      <p>
        Calls <code>{tool}</code> <Badge label={labelOf(line)} />
      </p>
      {Object.keys(args).length > 0 && <Value value={args} />}
      {editedTo && (
        <div className="callout warn" role="group" aria-label="Edit">
          <strong>{replayed ? 'Replayed with the edit that was made' : 'It was edited on its card'}</strong>
          <Changes changes={changesBetween(args, editedTo)} />
        </div>
      )}
      {output !== undefined && (
        <details>
          <Summary className="quiet">Result</Summary>
          <ToolOutput output={output} />
        </details>
      )}
    </div>
  );
}

/** One line of a fork or a trial. Answers are shown as they were written, so that two can be compared. */
export function DryRunLine({ line }: { line: Line }): ReactNode {
  if (line.type === 'call') return <Call line={line} />;
  if (line.type === 'failure') {
    return (
      <p className="callout bad">
        <strong>The run failed ({inWords(line.code)}).</strong> {line.message}
      </p>
    );
  }
  return (
    <div>
      <p className="quiet">{line.type === 'user' ? 'Customer' : (line.agent ?? 'Assistant')}</p>
      <Exact text={line.text} />
    </div>
  );
}
