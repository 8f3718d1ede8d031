import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallEntry } from '@app/client';
import { type Label, OUTCOMES } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { Badge } from '../parts/badge.js';
import { asMoment } from '../parts/figures.js';
import { Shown } from '../parts/shown.js';
import { Summary } from '../parts/summary.js';
import { ToolOutput } from '../parts/tool-output.js';

function standingOf({ ending, waitsFor, deferred }: CallEntry): Label {
  if (ending) return OUTCOMES[ending.outcome];
  if (deferred) return [`Waiting for its result until ${asMoment(deferred.expiresAt)}`, 'warn'];
  return waitsFor ? [`Waiting for ${waitsFor}`, 'warn'] : ['Running', 'info'];
}

export function CallLine({ entry, isOpen }: { entry: CallEntry; isOpen: boolean }): ReactNode {
  const { callId, tool, arguments: args, ending, deferred } = entry;
  return (
    <>
      <details className="step" open={isOpen}>
        <Summary>
          <Wrench /> <code>{tool}</code> <Badge label={standingOf(entry)} />
        </Summary>
        <div className="stack tight">
          {args && <h3>Asked</h3>}
          {args && <Value value={args} />}
          {deferred && (
            <p className="quiet">
              The back end sends the result for the id <code>{callId}</code>.
            </p>
          )}
          {ending && <h3>Result</h3>}
          {ending?.problem && <Exact text={ending.problem} />}
          {ending?.output !== undefined && <ToolOutput output={ending.output} />}
        </div>
      </details>
      <Shown shown={ending?.shown} />
    </>
  );
}
