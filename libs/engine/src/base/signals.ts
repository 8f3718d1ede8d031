import { EventEmitter } from 'node:events';
import type { Delta, Look, SessionEvent } from '@app/protocol';
import type { ApprovalRow, QueueName, SessionState } from '@app/store';

/** What other nodes are told about a commit. It is only a hint: the rows are the truth. */
export interface ChangeHint {
  sessionId: string;
  /** Its owner's. A node of format 1 sends none. */
  userId?: string;
  seq: number;
  cardIds: string[];
  /** Queues that got a job which is due. */
  queues: QueueName[];
  /** Runs that were stopped from outside, whose model calls should be dropped. */
  cancelledRuns: string[];
  /** Reads that were stopped from outside, whose tools should be told. */
  stoppedCalls?: string[];
  /** Whether any text that was being streamed is now stored or void. */
  endsAnswer: boolean;
}

/** On the node that committed, the rows come along. */
export interface Change extends ChangeHint {
  local?: { events: SessionEvent[]; /** Those that changed. */ approvals: ApprovalRow[]; state: SessionState };
}

/** With the approval's owner, who is not to learn who looks at it. */
export interface LookHint extends Look {
  owner: { userId: string; issuer: string };
}

/** `step` is the `modelStepOf` its run, which tells whether the answer has been stored since. */
export interface AnswerDelta extends Delta {
  step: string;
}

/** This node's news. The server relays it to other nodes, and emits theirs here. */
export class Signals extends EventEmitter<{ change: [Change]; delta: [AnswerDelta]; look: [LookHint] }> {}
