import type { Draft, SessionState, WorkflowProgress } from '@app/store';

export function progressOn(state: SessionState, thread: string): WorkflowProgress | undefined {
  return state.session.workflows.find((progress) => progress.thread === thread);
}

/** Whether a workflow will read this call's result again. */
export function isStep(state: SessionState, callId: string): boolean {
  return state.session.workflows.some(({ rounds }) =>
    rounds.some((round) => round.some((step) => step.callId === callId)),
  );
}

export function beginWorkflow(draft: Draft, fields: Omit<WorkflowProgress, 'rounds'>): void {
  draft.session.workflows.push({ ...fields, rounds: [] });
  draft.emit('workflow.started', { workflow: fields.workflow, version: fields.version });
}
