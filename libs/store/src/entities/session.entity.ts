import { Entity, Index } from 'typeorm';
import type { JsonObject, NeedsPerson, Person, SessionStatus, User } from '@app/protocol';
import { Amount, Flag, Id, Int, Json, nullable, Reference, Text, Time } from './columns.js';
import type { Plan, WorkflowProgress } from './tasks.js';

export interface Rejection {
  fingerprints: string[];
  agent: string;
  /** What the model was told, and will be told again. */
  text: string;
  /** The session's `seq` at the time. Only a later message lifts the rejection. */
  seq: number;
}

/** A customer's wait for a person. */
export interface Wait {
  since: string;
  /** Of the latest thing in it that staff should see, until they have had it on screen. */
  unreadSeq: number | null;
}

@Entity('sessions')
@Index('sessions_by_user', ['userId', 'id'])
@Index('sessions_by_status', ['status', 'id'], { where: `status <> 'idle'` })
@Index('sessions_needing_a_person', ['id'], { where: 'attention IS NOT NULL' })
@Index('sessions_by_client_key', ['clientKey'], { unique: true, where: '"clientKey" IS NOT NULL' })
export class SessionRow {
  @Id() id!: string;
  @Text() userId!: string;
  @Text() issuer!: string;
  /** The owner, as their latest message identified them. */
  @Json() user!: User;
  @Json() metadata!: JsonObject;
  /** A key of the config's `entries`. */
  @Text(nullable) entry?: string | null;
  @Json(nullable) input?: JsonObject | null;
  /** Made from the owner and the `clientId` that it was started with. */
  @Reference(nullable) clientKey?: string | null;
  @Text() agent!: string;
  @Text() status!: SessionStatus;
  /** The persisted keys of the builder's context. */
  @Json() state!: JsonObject;
  @Json() rejections!: Rejection[];
  /** The latest setups that models were sent, so that each is stored once: its digest, and the exchange that has it. */
  @Json() setups!: [digest: string, seq: number][];
  /** The user and session that the policy last saw, so that they are stored once: their digest, and the call that has them. */
  @Json(nullable) caller?: [digest: string, callId: string] | null;
  /** Unfinished ones, at most one for each agent. */
  @Json() plans!: Plan[];
  @Json() workflows!: WorkflowProgress[];
  @Flag() readUntrusted!: boolean;
  /** Reviewers may read a session once it has had an approval. */
  @Flag() hasCards!: boolean;
  @Json(nullable) operator!: Person | null;
  @Json(nullable) attention!: NeedsPerson | null;
  /** Read it with `waitOf`. */
  @Json(nullable) wait?: Wait | null;
  @Amount() inputTokens!: number;
  @Amount() outputTokens!: number;
  @Amount() cost!: number;
  /** Of the latest event. */
  @Int() seq!: number;
  /** Of the latest thing said to the customer, until they have had it on screen. */
  @Int(nullable) unreadSeq?: number | null;
  /** How far the customer has had it on screen. */
  @Int(nullable) seenSeq?: number | null;
  @Int() historyLength!: number;
  /** The first position that the main conversation's view still needs. */
  @Int() historyStart!: number;
  /** Raised by every commit. A commit based on an older version writes nothing. */
  @Int() version!: number;
  /** The one job that may advance the session. Null when there is nothing to do. */
  @Text(nullable) jobId!: string | null;
  /** The latest attempt at that job to have committed. An earlier attempt can store nothing and start nothing. */
  @Int() epoch!: number;
  /** Commits made by that attempt. Tells a worker whether one that got no reply went through. */
  @Int() epochCommits!: number;
  /** Attempts in a row that ended without progress. */
  @Int() crashes!: number;
  @Time() createdAt!: string;
  @Time() updatedAt!: string;
}
