import { type ApprovalRow, type CallRow, MAIN_THREAD, type RunRow, type SessionState } from '@app/store';

export const isMain = (run: RunRow): boolean => run.thread === MAIN_THREAD;

export function openRuns(state: SessionState): RunRow[] {
  return state.runs.filter((run) => run.endedAt === null);
}

export function openRun(state: SessionState, id: string | null): RunRow | undefined {
  return openRuns(state).find((run) => run.id === id);
}

export function mainRun(state: SessionState): RunRow | undefined {
  return openRuns(state).find(isMain);
}

/** Names the model call that a run is at. It changes in the commit that stores that call's reply. */
export const modelStepOf = ({ id, counters }: RunRow): string => `${id}/${counters.steps}`;

/** The run and those of its ancestors that are still open. */
export function lineageOf(state: SessionState, run: RunRow | undefined): RunRow[] {
  return run ? [run, ...lineageOf(state, openRun(state, run.parentId))] : [];
}

export function callById(state: SessionState, id: string | null): CallRow | undefined {
  return state.calls.find((call) => call.id === id);
}

/** The calls of the run's open reply. */
export function batchOf(state: SessionState, run: RunRow): CallRow[] {
  return state.calls.filter((call) => call.runId === run.id && call.told === 'nothing');
}

export function approvalOf(state: SessionState, call: CallRow): ApprovalRow | undefined {
  return state.approvals.find((approval) => approval.id === call.approvalId);
}

/** Open approvals that something waits for. */
export function openApprovals(state: SessionState): ApprovalRow[] {
  return state.approvals.filter((approval) => approval.status === 'pending' && approval.kind !== 'sample');
}

/** Its own history has yet to get its outcome. */
export const isUntold = ({ told }: CallRow): boolean => told === 'nothing' || told === 'provisional';

/** Calls that have settled since their history was told to wait. */
export function lateOutcomes(state: SessionState): CallRow[] {
  return state.calls.filter((call) => call.told === 'provisional' && call.status === 'settled');
}

export const isReadyHandoff = (call: CallRow): boolean => call.kind === 'handoff' && call.status === 'ready';

/** A deferred call whose result has come, and is yet to be checked. */
export const hasResult = ({ status, deferral }: CallRow): boolean => status === 'deferred' && Boolean(deferral?.result);

/** Whether the call moves on without a person. A handoff that waits for its siblings does not count. */
export function isActive(state: SessionState, call: CallRow): boolean {
  if (call.status === 'delegated') return openRuns(state).some((run) => run.thread === call.id && isBusy(state, run));
  return (
    hasResult(call) ||
    call.status === 'proposed' ||
    call.status === 'running' ||
    (call.status === 'ready' && call.kind === 'tool')
  );
}

/** Whether the run moves on without a person. */
export function isBusy(state: SessionState, run: RunRow): boolean {
  if (run.phase !== 'calls') return true;
  const open = batchOf(state, run).filter((call) => call.status !== 'settled' && !isReadyHandoff(call));
  return open.length === 0 || open.some((call) => isActive(state, call));
}

/** Whether the active agent has something new to answer. */
export function hasNews(state: SessionState): boolean {
  return state.messages.some(({ status }) => status === 'queued') || lateOutcomes(state).some(({ wakes }) => wakes);
}

/** Whether a main run that is waiting should stop waiting, and leave its approvals open. */
export function shouldStopWaiting(state: SessionState): boolean {
  return hasNews(state) || state.calls.some((call) => isReadyHandoff(call) && call.told === 'provisional');
}

/** A handoff comes after the other calls of its reply, and never in the middle of another reply. */
export function mayHandOff(state: SessionState, call: CallRow): boolean {
  const run = call.told === 'nothing' ? openRun(state, call.runId) : undefined;
  if (!run) return mainRun(state)?.phase !== 'calls';
  const open = batchOf(state, run).filter((other) => other.id !== call.id && other.status !== 'settled');
  if (open.length === 0) return true;
  return isMain(run) && shouldStopWaiting(state) && !open.some((other) => isActive(state, other));
}
