import type { CallStatus, Person } from '@app/protocol';
import { type CallRow, type Draft, MAIN_THREAD, type RunRow } from '@app/store';
import type { AnswerDelta } from '../../base/signals.js';
import { CAPABILITIES } from '../../features/capabilities.js';
import { stampStopped } from '../../models/input/origin.js';
import { assistantItem } from '../../sdk/items.js';
import { stopRead, voidCall } from '../../state/calls.js';
import { appendItem } from '../../state/history.js';
import { noticeItem } from '../../state/notice-items.js';
import { notices } from '../../state/notices.js';
import { cancelRun } from '../../state/runs.js';
import { isMain, mainRun, modelStepOf, openRuns } from '../../state/select.js';
import { isWithdrawable, withdrawApproval } from '../../state/withdraw.js';
import { endWorkflow } from '../../state/workflow-endings.js';

/** Children first, so that each one's call has settled when its parent's reply is closed. */
function cancelRuns(draft: Draft, by: Person, which: (run: RunRow) => boolean): void {
  for (const run of openRuns(draft).filter(which).toReversed()) cancelRun(draft, run, by);
}

/** Messages that were waiting their turn get no answer of their own. The model sees them with the next one. */
function holdMessages(draft: Draft): void {
  for (const message of draft.messages) if (message.status === 'queued') message.status = 'held';
}

/** Only a person's decision on an approval that is still open, or a deferred call's result, calls the model again. */
function silenceCalls(draft: Draft): void {
  for (const call of draft.calls)
    if (['ready', 'running', 'deferred', 'settled'].includes(call.status)) call.wakes = false;
}

function callOff(calls: CallRow[]): void {
  for (const call of calls) if (call.status === 'running') call.isCalledOff = true;
}

/** Stores the part of an answer that the customer has been sent, if its model call is still the one under way. */
export function keepWhatWasRead(draft: Draft, answer: AnswerDelta | undefined): void {
  const run = mainRun(draft);
  if (!run || answer?.step !== modelStepOf(run) || answer.text.trim() === '') return;
  const { messageId, text } = answer;
  draft.emit('message.assistant', { messageId, text, agent: run.agent, stopped: true });
  appendItem(draft, run, 'output', stampStopped(assistantItem(text), messageId));
  appendItem(
    draft,
    run,
    'input',
    noticeItem({
      type: 'answer_stopped',
      note: 'Your answer above was stopped there. The customer has read that much, and no more.',
    }),
  );
}

function stopReads(draft: Draft, ...statuses: CallStatus[]): void {
  for (const call of draft.calls) if (statuses.includes(call.status) && call.effect === 'read') stopRead(draft, call);
}

export function stopAnswer(draft: Draft, by: Person): void {
  if (draft.session.status !== 'running') return;
  stopReads(draft, 'running');
  cancelRuns(draft, by, ({ status }) => status === 'running');
  callOff(draft.calls.filter(({ approvalId }) => !approvalId));
  holdMessages(draft);
  silenceCalls(draft);
}

export function cancelAll(draft: Draft, by: Person): void {
  for (const call of draft.calls)
    if (['ready', 'waiting'].includes(call.status)) voidCall(draft, call, 'cancelled', notices.cancelled);
  for (const approval of draft.approvals.filter(isWithdrawable))
    withdrawApproval(draft, approval, notices.cancelled, by);
  stopReads(draft, 'running', 'deferred');
  cancelRuns(draft, by, () => true);
  endWorkflow(draft, MAIN_THREAD, 'stopped');
  for (const capability of CAPABILITIES) capability.onCancel?.(draft);
  callOff(draft.calls);
  holdMessages(draft);
  silenceCalls(draft);
}

/** Approved calls stay as they are: no step is taken while a person has the session. */
export function takeOver(draft: Draft, by: Person): void {
  cancelRuns(draft, by, (run) => isMain(run) || run.status === 'running');
  holdMessages(draft);
  Object.assign(draft.session, { operator: by, attention: null });
  draft.emit('session.taken_over', { by });
}
