import { Entity, ForeignKey, Index } from 'typeorm';
import type { Call, CallStatus, DeferredResult, JsonObject, Outcome, Verdict } from '@app/protocol';
import { Flag, Id, Int, Json, nullable, Reference, Text, Time } from './columns.js';
import type { Delay } from './run.entity.js';
import { SessionRow } from './session.entity.js';

/** Who must decide one approval, and by when. */
export interface Requirement {
  action: 'confirm' | 'review';
  rule: string | null;
  why?: string;
  guidance?: string;
  roles?: string[];
  approvals?: number;
  expiresIn?: number;
  escalate?: { after: number; roles: string[] };
}

export interface Gated extends NonNullable<Call['gated']> {
  /** All that the call has required so far. Format 1 has it only on the approvals. */
  required?: Requirement[];
  /** The part of that which the policy was once found not to ask for any more. No edit lifts it. */
  binding?: Requirement[];
  /** Set while it is approved and waits for a guardrail's model, if its run has ended. */
  delay?: Delay;
  /** An inner agent or a workflow made it, and it is no mere bookkeeping of ours. */
  hasHolder?: boolean;
}

export interface CallResult {
  /** What the model is told. */
  text: string;
  /** Text, images and files in the SDK's protocol, when the tool returned those in place of text. */
  parts?: JsonObject[];
  /** What the tool returned, where that is not `text` itself. */
  value?: unknown;
  /** The output was longer than its cap. */
  isCut?: boolean;
  /** Set while a failure's output is withheld, and the call has no outcome yet. */
  isError?: boolean;
  /** Set if this is the result of an earlier write, given in place of a second run: how that one ended. */
  repeats?: Outcome;
  /** For a write that nobody has heard of: the main conversation has asked for it since, and was given this. */
  isKnownToMain?: boolean;
}

/** An attempt whose tool only starts the work. */
export interface Deferral {
  expiresAt: string;
  /** What the back end has sent, until the call has ended with it. */
  result?: DeferredResult;
  isAnswered?: true;
  /** Digests of the results of all attempts so far. They share the call's id, so only this tells one that is sent again. */
  taken?: string[];
}

/** The ledger: one row for each call that a model proposed. */
@Entity('calls')
@Index('calls_by_session', ['sessionId', 'id'])
@Index('calls_live', ['sessionId'], { where: `told <> 'outcome'` })
export class CallRow implements Call {
  @Id() id!: string;
  @Reference() @ForeignKey(() => SessionRow, { name: 'calls_session', onDelete: 'CASCADE' }) sessionId!: string;
  @Reference() runId!: string;
  /** The history in which its outcome is due. */
  @Reference() thread!: string;
  /** Its id in that history: nine letters and digits, or in format 1 the provider's own. */
  @Text() wireId!: string;
  @Text() kind!: Call['kind'];
  @Text() agent!: string;
  @Text() tool!: string;
  @Text(nullable) target!: string | null;
  @Text() argumentsText!: string;
  @Json(nullable) arguments!: JsonObject | null;
  /** Equal for "the same call": first the proposal's, then those of its edits, and of the writes that its inner agent made. */
  @Json() fingerprints!: string[];
  @Text() status!: CallStatus;
  /** What was safe when it last started. */
  @Text(nullable) effect!: 'read' | 'idempotent' | 'write' | null;
  @Json(nullable) verdict!: Verdict | null;
  @Json(nullable) gated!: Gated | null;
  /** Its latest approval. */
  @Reference(nullable) approvalId!: string | null;
  @Int() attempts!: number;
  @Json(nullable) deferral?: Deferral | null;
  @Text(nullable) outcome!: Outcome | null;
  /** Emptied once it is in the history, unless a workflow or a later attempt may read it. */
  @Json(nullable) result!: CallResult | null;
  /** Sentences that go to the model with the result. */
  @Json() remarks!: string[];
  /**
   * What its history says so far. A write of an inner agent or a workflow has two stages before `outcome`: only its
   * `holder` has heard, or that ended unfinished and `nobody` who is left has.
   */
  @Text() told!: 'nothing' | 'provisional' | 'holder' | 'nobody' | 'outcome';
  /** Whether a late outcome calls the model, or waits for the next run. */
  @Flag() wakes!: boolean;
  /** It was stopped or cancelled while it ran, so it gets no further attempt. */
  @Flag() isCalledOff!: boolean;
  @Time() createdAt!: string;
}
