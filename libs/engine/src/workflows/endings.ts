import type { EventData } from '@app/protocol';
import { type Draft, MAIN_THREAD, type WorkflowProgress } from '@app/store';
import { activate } from '../state/runs.js';
import { callById, openRuns } from '../state/select.js';
import { progressOn } from './progress.js';

/** Unless it handed off itself, the session goes back to the agent that handed it over. */
export function endWorkflow(draft: Draft, thread: string, status: EventData<'workflow.ended'>['status']): void {
  const { session } = draft;
  const progress = progressOn(draft, thread);
  if (!progress) return;
  session.workflows = session.workflows.filter((other) => other !== progress);
  draft.emit('workflow.ended', { workflow: progress.workflow, status });
  if (thread !== MAIN_THREAD || status === 'handed_off' || !progress.from) return;
  draft.emit('handoff', { from: session.agent, to: progress.from });
  activate(draft, progress.from);
}

/** Whether a person has had, or still has, a say that the workflow has not heard. */
function isPaused(draft: Draft, { rounds }: WorkflowProgress): boolean {
  return (rounds.at(-1) ?? []).some(({ callId }) => {
    const call = callById(draft, callId);
    return call !== undefined && call.told !== 'outcome' && (call.approvalId !== null || call.status === 'delegated');
  });
}

/** A pause outlives its run, as a card does. Otherwise a workflow ends with the run that it was in. */
export function endOrphanedWorkflows(draft: Draft, currentName: (agent: string) => string): void {
  const isCutShort = draft.events.some(({ type }) => type === 'run.failed' || type === 'run.cancelled');
  for (const progress of draft.session.workflows) {
    const { thread, workflow } = progress;
    const holder = thread === MAIN_THREAD ? draft.session : openRuns(draft).find((run) => run.thread === thread);
    if (holder && currentName(holder.agent) !== currentName(workflow)) endWorkflow(draft, thread, 'handed_off');
    else if (!holder || (thread === MAIN_THREAD && isCutShort && !isPaused(draft, progress)))
      endWorkflow(draft, thread, 'stopped');
  }
}
