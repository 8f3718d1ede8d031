import type { CallRow } from '@app/store';
import { endUnchecked } from '../../state/deferrals.js';
import { notices } from '../../state/notices.js';
import { callById, hasResult } from '../../state/select.js';
import type { JobLease } from '../job-lease.js';
import { announceEnding, endingOf, recordEnding } from './tool-ending.js';

/** Takes the result that a back end has sent as the tool's own output. The tool need not be enabled any more. */
export async function finishDeferred(lease: JobLease, call: CallRow): Promise<void> {
  const { callbacks, runtime } = lease;
  const callable = runtime.graph.find(call);
  if (callable?.kind !== 'tool') {
    return lease.commit((draft) => {
      const current = callById(draft, call.id);
      if (current && hasResult(current)) endUnchecked(draft, current, 'Its tool is gone.');
    });
  }
  const resolved = { callbacks, runConfig: await callbacks.runConfigOf(call.thread), callable, call };
  const json = call.arguments ?? {};
  const { output, error } = call.deferral?.result ?? {};
  const ending = await endingOf(
    resolved,
    { text: call.argumentsText, value: json, json },
    error === undefined ? { threw: false, output } : { threw: true, output: notices.failedLater(error), error },
  );
  await lease.commit((draft) => recordEnding(draft, resolved, ending));
  announceEnding(resolved, ending);
}
