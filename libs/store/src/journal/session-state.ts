import type { ApprovalRow } from '../entities/approval.entity.js';
import type { CallRow } from '../entities/call.entity.js';
import type { MessageRow } from '../entities/message.entity.js';
import type { RunRow } from '../entities/run.entity.js';
import type { SessionRow } from '../entities/session.entity.js';

/** A session and those of its rows that can still change what happens next. Lists are oldest first. */
export interface SessionState {
  session: SessionRow;
  runs: RunRow[];
  calls: CallRow[];
  approvals: ApprovalRow[];
  messages: MessageRow[];
}

/** Rows to load with the state even if they are no longer live. */
export interface AlsoLoad {
  approvalId?: string;
  messageId?: string;
}

/** Drops the rows that a fresh load would leave out. Keep it in step with the query in load-state.ts. */
export function onlyLive({ session, runs, calls, approvals, messages }: SessionState): SessionState {
  const liveCalls = calls.filter((call) => call.told !== 'outcome');
  return {
    session,
    runs: runs.filter((run) => run.endedAt === null),
    calls: liveCalls,
    approvals: approvals.filter(
      (approval) =>
        (approval.status === 'pending' && approval.kind !== 'sample') ||
        liveCalls.some((call) => call.id === approval.callId),
    ),
    messages: messages.filter((message) => ['queued', 'held', 'withheld'].includes(message.status)),
  };
}
