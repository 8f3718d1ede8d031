import type {
  ApprovalKind,
  ApprovalStatus,
  Checklist,
  Citation,
  FailureCode,
  Feedback,
  FileInfo,
  JsonObject,
  Outcome,
  Person,
} from '@app/protocol';

/** Where an entry stands: the event that added it. */
interface Placed {
  seq: number;
  at: string;
}

export interface MessageEntry extends Placed {
  kind: 'message';
  role: 'user' | 'assistant' | 'operator';
  messageId: string;
  text: string;
  clientId?: string;
  files?: readonly FileInfo[];
  agent?: string;
  /** The pages that the answer cites. */
  sources?: readonly Citation[];
  /** The answer was stopped, and this is the part that had been sent. */
  stopped?: boolean;
  by?: Person;
  /** The customer's latest rating. */
  feedback?: Omit<Feedback, 'messageId'>;
  /** The event that gave that rating. */
  ratedSeq?: number;
}

export interface HandoffEntry extends Placed {
  kind: 'handoff';
  from: string;
  to: string;
}

/** Arguments and output are for staff, and so are calls that never started. */
export interface CallEntry extends Placed {
  kind: 'call';
  callId: string;
  tool: string;
  arguments?: JsonObject;
  /** The MCP server that it waits for, until it starts or ends. Staff alone are told. */
  waitsFor?: string;
  /** Set while a deferred call waits for its result. */
  deferred?: { expiresAt: string };
  /** `seq` is what a card's `sources` point to. `shown` is the part of the output that is for the customer. */
  ending?: { seq: number; outcome: Outcome; output?: unknown; shown?: JsonObject; problem?: string };
}

/** Word from the builder's back end. Staff alone get it. */
export interface SignalEntry extends Placed {
  kind: 'signal';
  name: string;
  data?: unknown;
  by?: Person;
}

export interface CardEntry extends Placed {
  kind: 'card';
  approvalId: string;
  cardKind: ApprovalKind;
  status: ApprovalStatus;
  outcome?: Outcome;
  /** The latest event about this card. When it rises, a copy read earlier is out of date. */
  changedSeq: number;
  /** The event that closed it. */
  resolvedSeq?: number;
}

export interface FailureEntry extends Placed {
  kind: 'failure';
  code: FailureCode;
  message: string;
}

export interface NoticeEntry extends Placed {
  kind: 'notice';
  notice: 'stopped' | 'needs_person' | 'taken_over' | 'released';
  by?: Person;
  reason?: string;
}

/** Only staff get a result and failed checks. */
export type PlanStep = Checklist['steps'][number] & {
  result?: string;
  failedChecks: readonly { check: string; critique: string }[];
};

export interface PlanEntry extends Placed, Omit<Checklist, 'steps'> {
  kind: 'plan';
  steps: readonly PlanStep[];
  /** For staff. */
  whyStopped?: string;
}

export type Entry =
  MessageEntry | HandoffEntry | CallEntry | CardEntry | PlanEntry | FailureEntry | NoticeEntry | SignalEntry;

/** A session as a page shows it. Never changed in place: an entry that has not changed stays the same object. */
export interface Conversation {
  /** The last event applied. */
  seq: number;
  entries: readonly Entry[];
  /** The answer that is being written. */
  draft: { messageId: string; text: string } | null;
  /** Null until an event names one. */
  agent: string | null;
  /** The open run, and the event that started it. It is delayed while its model's provider is out of reach. */
  run: { status: 'running' | 'waiting'; seq: number; isDelayed?: boolean } | null;
  /** The tools that are running now. */
  activeCalls: readonly { callId: string; tool: string }[];
  isTakenOver: boolean;
}

export const EMPTY_CONVERSATION: Conversation = {
  seq: 0,
  entries: [],
  draft: null,
  agent: null,
  run: null,
  activeCalls: [],
  isTakenOver: false,
};
