import { Entity, ForeignKey, Index } from 'typeorm';
import type { FailureCode } from '@app/protocol';
import { Id, Int, Json, nullable, Reference, Text, Time } from './columns.js';
import { SessionRow } from './session.entity.js';

/** The attempts so far at one question to a model. */
export interface Tries {
  /** Which models these were. After a deploy that changes them, the attempts start afresh. */
  askedOf: string;
  attempts: number;
  /** Of the latest failure, for staff. */
  cause: string;
  /** The agent's model, then the fallback. `notBefore` is null for one that is not worth another attempt. `isAsked` says that the provider named the time. */
  models: { failures: number; notBefore: number | null; isAsked?: boolean }[];
}

/** A step that found its provider out of reach. */
export interface Delay {
  since: string;
  /** Null while the step is being tried again. */
  until: string | null;
  waits: number;
  /** Whether the chat has been told. */
  isAnnounced: boolean;
  tries?: Tries;
  /** The model's reply, if it is a check of that which has to wait. It is good only for a history of this length. */
  reply?: { historyLength: number; output: object[] };
}

export interface RunCounters {
  steps: number;
  handoffs: number;
  critiques: number;
  inputTokens: number;
  outputTokens: number;
  cost: number;
  activeMs: number;
  /** How often each call was proposed, by fingerprint. */
  proposals: Record<string, number>;
  /** It has heard of a write that took effect, which the customer may be waiting to hear of. */
  hasWritten?: true;
  delay?: Delay;
}

/** The stored reply whose calls are being worked through. */
export interface OpenReply {
  /** Of its first item in the history. */
  position: number;
  /** Whether the results go straight back to the model, with no handoff or `toolUseBehavior` to consult. */
  plain: boolean;
}

/** The main conversation has at most one open run. An agent used as a tool has a child run. */
@Entity('runs')
@Index('runs_by_session', ['sessionId', 'id'])
@Index('runs_failed', ['failure', 'sessionId'], { where: 'failure IS NOT NULL' })
@Index('runs_open', ['sessionId'], { where: '"endedAt" IS NULL' })
export class RunRow {
  @Id() id!: string;
  @Reference() @ForeignKey(() => SessionRow, { name: 'runs_session', onDelete: 'CASCADE' }) sessionId!: string;
  /** The history that it reads: `MAIN_THREAD`, or for a child run the id of the call that started it. */
  @Reference() thread!: string;
  @Reference(nullable) parentId!: string | null;
  /** The message that it answers. Null when an outcome or a signal woke the agent. */
  @Reference(nullable) messageId!: string | null;
  @Text() agent!: string;
  @Text() status!: 'running' | 'waiting' | 'completed' | 'failed' | 'cancelled';
  /** What it needs next: its input checked, a model call, or its calls settled. */
  @Text() phase!: 'input' | 'model' | 'calls';
  @Json(nullable) reply!: OpenReply | null;
  @Json() counters!: RunCounters;
  /** For a child run: the first position that its view still needs. */
  @Int() historyStart!: number;
  /** The ids of the memories that fit its message. */
  @Json() recalled!: string[];
  /** The version of its lessons that each agent last had. */
  @Json() lessons!: Record<string, number>;
  /** Agents that have called a tool in this run, for the SDK's `resetToolChoice`. */
  @Json() toolUsers!: string[];
  /** The agent whose `agent_start` hook fired last. */
  @Text(nullable) announced!: string | null;
  @Text(nullable) failure!: FailureCode | null;
  @Time() createdAt!: string;
  @Time(nullable) endedAt!: string | null;
}
