import type { ApprovalStatus, CallStatus } from '@app/protocol';
import type { ApprovalRow, CallRow, RunRow } from '@app/store';

type Moves<Status extends string> = Record<Status, readonly Status[]>;

/* Statistics total a row once it can move no further. A new move out of an ending needs a change to the store's `Tally.isFinal`. */

const RUN_MOVES: Moves<RunRow['status']> = {
  running: ['waiting', 'completed', 'failed', 'cancelled'],
  waiting: ['running', 'completed', 'failed', 'cancelled'],
  completed: [],
  failed: [],
  cancelled: [],
};

const CALL_MOVES: Moves<CallStatus> = {
  // The model asked for it, and the gate has not spoken.
  proposed: ['pending', 'ready', 'running', 'delegated', 'settled'],
  // Its approval is open.
  pending: ['ready', 'unknown', 'settled'],
  // It may start.
  ready: ['running', 'delegated', 'deferred', 'pending', 'waiting', 'unknown', 'settled'],
  // It is approved, and its MCP server is down.
  waiting: ['ready', 'unknown', 'settled'],
  // Stored before the tool is entered, so whoever finds it after a crash knows that it may have run.
  running: ['ready', 'waiting', 'deferred', 'unknown', 'withheld', 'settled'],
  // Its tool has started the work, and the builder's back end will send the result.
  deferred: ['unknown', 'withheld', 'settled'],
  // A child run is working on it.
  delegated: ['withheld', 'settled'],
  // A write that did not return. Only a person moves it on.
  unknown: ['ready', 'settled'],
  // It ran, and a guardrail sent its output to review.
  withheld: ['settled'],
  settled: [],
};

const CARD_MOVES: Moves<ApprovalStatus> = {
  pending: ['approved', 'rejected', 'answered', 'expired', 'withdrawn', 'stale'],
  approved: ['stale'],
  rejected: [],
  answered: [],
  expired: [],
  withdrawn: [],
  stale: [],
};

const mover =
  <Row extends { id: string; status: string }>(moves: Moves<Row['status']>) =>
  (row: Row, to: Row['status']): void => {
    const from: Row['status'] = row.status;
    if (!moves[from].includes(to)) throw new Error(`${row.id} cannot go from ${from} to ${to}.`);
    row.status = to;
  };

export const moveRun = mover<RunRow>(RUN_MOVES);
export const moveCall = mover<CallRow>(CALL_MOVES);
export const moveApproval = mover<ApprovalRow>(CARD_MOVES);
