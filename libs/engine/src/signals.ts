import { EventEmitter } from 'node:events';
import type { Delta, SessionEvent } from '@app/protocol';
import type { ApprovalRow, QueueName } from '@app/store';

/** What other nodes are told about a commit. It is only a hint: the rows are the truth. */
export interface ChangeHint {
  sessionId: string;
  seq: number;
  cardIds: string[];
  /** Queues that got a job which is due. */
  queues: QueueName[];
  /** Runs that were stopped from outside, whose model calls should be dropped. */
  cancelledRuns: string[];
  /** Whether any text that was being streamed is now stored or void. */
  endsAnswer: boolean;
}

/** On the node that committed, the rows come along. */
export interface Change extends ChangeHint {
  local?: { events: SessionEvent[]; cards: ApprovalRow[] };
}

/** This node's news. The server relays it to other nodes, and emits theirs here. */
export class Signals extends EventEmitter<{ change: [Change]; delta: [Delta] }> {}
