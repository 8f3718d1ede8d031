import type { ReactNode } from 'react';
import { type CallLine, inWords, type Line, OUTCOMES } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { Badge } from '../parts/badge.js';
import { ToolOutput } from '../parts/tool-output.js';
import { Summary } from '../parts/summary.js';

function Call({ line: { tool, arguments: args, editedTo, outcome, output } }: { line: CallLine }): ReactNode {
  return (
    <div className="stack tight">
      <p>
        Calls <code>{tool}</code> <Badge label={outcome ? OUTCOMES[outcome] : ['No result', 'warn']} />
      </p>
      {Object.keys(args).length > 0 && <Value value={args} />}
      {editedTo && <Value value={{ editedTo }} />}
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
