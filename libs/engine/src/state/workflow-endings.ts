import type { EventData } from '@app/protocol';
import { type CallRow, type Draft, MAIN_THREAD, type WorkflowProgress } from '@app/store';
import { activate } from './runs.js';
import { callById, isUntold, openRuns } from './select.js';
import { releaseWrites } from './writes.js';
import { progressOn } from './workflow-progress.js';

/** Unless it handed off itself, the session goes back to the agent that handed it over. */
export function endWorkflow(
  draft: Draft,
  thread: string,
  status: EventData<'workflow.ended'>['status'],
  isFinished = status === 'done' || status === 'handed_off',
): void {
  const { session } = draft;
  const progress = progressOn(draft, thread);
  if (!progress) return;
  releaseWrites(draft, thread, isFinished);
  session.workflows = session.workflows.filter((other) => other !== progress);
  draft.emit('workflow.ended', { workflow: progress.workflow, status });
  if (thread !== MAIN_THREAD || status === 'handed_off' || !progress.from) return;
  draft.emit('handoff', { from: session.agent, to: progress.from });
  activate(draft, progress.from);
}

/** The steps whose outcomes the workflow has not heard. */
function unheardSteps(draft: Draft, { rounds }: WorkflowProgress): CallRow[] {
  return (rounds.at(-1) ?? []).flatMap(({ callId }) => callById(draft, callId) ?? []).filter(isUntold);
}

/** A person has had, or still has, a say in it, or its result comes from elsewhere. */
const isPause = ({ approvalId, status, deferral }: CallRow): boolean =>
  approvalId !== null || Boolean(deferral) || status === 'delegated';

/** It ended after a stop or during a takeover. The customer's next message is a new request, and no cue to go on. */
const isSilenced = ({ status, told, wakes }: CallRow): boolean =>
  status === 'settled' && told === 'provisional' && !wakes;

/** A pause outlives its run, as an approval does. Otherwise a workflow ends with the run that it was in. */
export function endOrphanedWorkflows(draft: Draft, currentName: (agent: string) => string): void {
  const isCutShort = draft.events.some(({ type }) => type === 'run.failed' || type === 'run.cancelled');
  for (const progress of draft.session.workflows) {
    const { thread, workflow } = progress;
    const holder = thread === MAIN_THREAD ? draft.session : openRuns(draft).find((run) => run.thread === thread);
    const unheard = unheardSteps(draft, progress);
    const isDropped = (isCutShort && !unheard.some(isPause)) || (unheard.length > 0 && unheard.every(isSilenced));
    if (holder && currentName(holder.agent) !== currentName(workflow)) endWorkflow(draft, thread, 'handed_off', false);
    else if (!holder || (thread === MAIN_THREAD && isDropped)) endWorkflow(draft, thread, 'stopped');
  }
}
