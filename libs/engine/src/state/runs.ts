import type { NeedsPerson, FailureCode, Person } from '@app/protocol';
import { type CallRow, type Draft, MAIN_THREAD, newId, type RunRow } from '@app/store';
import { settleCall, voidCall } from './calls.js';
import { closeReply } from './history.js';
import { moveRun } from './moves.js';
import { batchOf, callById, isMain, lateOutcomes, mainRun } from './select.js';
import { notices } from './notices.js';

/** Thrown by a step to end its run. The message is for staff. */
export class RunFailure extends Error {
  override readonly name = 'RunFailure';

  constructor(
    readonly code: FailureCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

function addRun(draft: Draft, fields: Pick<RunRow, 'thread' | 'parentId' | 'messageId' | 'agent'>): RunRow {
  const counters = { steps: 0, handoffs: 0, critiques: 0, inputTokens: 0, outputTokens: 0, cost: 0, activeMs: 0 };
  const run: RunRow = {
    id: newId('run'),
    sessionId: draft.session.id,
    ...fields,
    status: 'running',
    phase: 'input',
    reply: null,
    counters: { ...counters, proposals: {} },
    historyStart: draft.session.historyLength,
    recalled: [],
    lessons: {},
    toolUsers: [],
    announced: null,
    failure: null,
    createdAt: draft.now,
    endedAt: null,
  };
  draft.runs.push(run);
  return run;
}

/** It answers the first message that waits, or else all the signals that came before that. */
export function startMainRun(draft: Draft): void {
  const queued = draft.messages.filter(({ status }) => status === 'queued');
  const message = queued.find(({ role }) => role !== 'signal');
  const signals = queued.filter(({ seq }) => seq < (message?.seq ?? Infinity));
  for (const signal of signals) signal.status = 'held';
  const messageId = message && signals.length === 0 ? message.id : null;
  addRun(draft, { thread: MAIN_THREAD, parentId: null, messageId, agent: draft.session.agent });
  draft.emit('run.started', {});
}

export function startChildRun(draft: Draft, call: CallRow, agent: string): RunRow {
  return addRun(draft, { thread: call.id, parentId: call.runId, messageId: null, agent });
}

/** Gives the main conversation to another agent. */
export function activate(draft: Draft, agent: string): void {
  draft.session.agent = agent;
  const run = mainRun(draft);
  if (run) Object.assign(run, { agent, announced: null });
}

export function markNeedsPerson(draft: Draft, cause: NeedsPerson['cause'], reason: string): void {
  // That cause also says that the session's operator is gone, which stays true whatever else goes wrong.
  if (draft.session.attention?.cause !== 'operator_left') draft.session.attention = { cause, reason, at: draft.now };
  draft.emit('session.needs_person', { cause, reason });
}

/** Calls that have an approval, or have started, outlive their run. The main conversation hears how they end. */
function leaveCalls(draft: Draft, run: RunRow): void {
  for (const call of batchOf(draft, run)) {
    const unapproved = call.status === 'proposed' || (call.status === 'ready' && !call.approvalId);
    if (unapproved) voidCall(draft, call, 'cancelled', notices.cancelled);
  }
  const calls = batchOf(draft, run);
  if (run.reply) closeReply(draft, run);
  for (const call of calls) if (call.told === 'provisional') call.thread = MAIN_THREAD;
}

function endRun(draft: Draft, run: RunRow, status: RunRow['status'], announce: () => void): void {
  leaveCalls(draft, run);
  if (isMain(run)) announce();
  moveRun(run, status);
  run.endedAt = draft.now;
  run.counters.proposals = {};
  const message = draft.messages.find(({ id }) => id === run.messageId);
  if (message?.status === 'queued') message.status = 'held';
}

function failParentCall(draft: Draft, run: RunRow, cause: string): void {
  const parent = callById(draft, run.thread);
  if (parent?.status !== 'delegated') return;
  const text = notices.agentFailed(cause);
  draft.emit('tool.finished', { callId: parent.id, tool: parent.tool, outcome: 'error', output: text });
  settleCall(draft, parent, 'error', { text });
}

export function completeRun(draft: Draft, run: RunRow): void {
  endRun(draft, run, 'completed', () => draft.emit('run.completed', {}));
}

export function cancelRun(draft: Draft, run: RunRow, by: Person): void {
  endRun(draft, run, 'cancelled', () => draft.emit('run.cancelled', { by }));
  failParentCall(draft, run, 'cancelled');
}

export function failRun(draft: Draft, run: RunRow, { code, message }: Pick<RunFailure, 'code' | 'message'>): void {
  // Otherwise the outcomes that woke this run would wake the next, for ever.
  if (isMain(run) && run.messageId === null) for (const call of lateOutcomes(draft)) call.wakes = false;
  run.failure = code;
  endRun(draft, run, 'failed', () => draft.emit('run.failed', { code, message }));
  failParentCall(draft, run, code);
}
