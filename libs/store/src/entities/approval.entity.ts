import { Entity, ForeignKey, Index, VirtualColumn } from 'typeorm';
import type { Advice, ApprovalKind, ApprovalStatus, ArgumentEdit, Claim, EarlierCall, Escalation } from '@app/protocol';
import type { Evidence, Execution, Finding, JsonObject, Preview, Source, Vote, Withheld } from '@app/protocol';
import { Flag, Id, Int, Json, nullable, Reference, SCHEMA, Text, Time } from './columns.js';
import { SessionRow } from './session.entity.js';

/** It holds its own requirement, so that it stays binding whatever a later config says. */
@Entity('approvals')
@Index('approvals_by_status', ['status', 'id'])
@Index('approvals_by_session', ['sessionId', 'status'])
@Index('approvals_by_call', ['callId'])
@Index('approvals_by_user', ['userId', 'id'])
export class ApprovalRow {
  @Id() id!: string;
  @Reference() @ForeignKey(() => SessionRow, { name: 'approvals_session', onDelete: 'CASCADE' }) sessionId!: string;
  @Text() userId!: string;
  @Text() issuer!: string;
  /** Not stored here: it is the session's. */
  @VirtualColumn({
    type: 'text',
    query: (row) => `SELECT s."user"->>'name' FROM ${SCHEMA}.sessions s WHERE s.id = ${row}."sessionId"`,
  })
  userName!: string;
  @Reference(nullable) callId!: string | null;
  @Reference(nullable) replaces!: string | null;
  @Text() kind!: ApprovalKind;
  @Text() status!: ApprovalStatus;
  @Int() revision!: number;
  @Text() agent!: string;
  @Text(nullable) tool!: string | null;
  @Text(nullable) target!: string | null;
  @Json(nullable) arguments!: JsonObject | null;
  @Json(nullable) preview!: Preview | null;
  @Json(nullable) withheld!: Withheld | null;
  @Json(nullable) findings?: Finding[] | null;
  @Text(nullable) guidance?: string | null;
  @Json(nullable) advice?: Advice | null;
  /** Format 1 has only this, and no `edits`. */
  @Flag() edited!: boolean;
  @Json(nullable) edits?: ArgumentEdit[] | null;
  @Text() digest!: string;
  @Text() action!: 'confirm' | 'review';
  @Text(nullable) rule!: string | null;
  @Text(nullable) why!: string | null;
  @Json() roles!: string[];
  @Int() approvals!: number;
  @Json(nullable) escalation!: Escalation | null;
  @Time(nullable) expiresAt!: string | null;
  @Json() votes!: Vote[];
  @Json(nullable) claim!: Claim | null;
  @Json(nullable) schema!: JsonObject | null;
  @Json() sources!: Source[];
  @Json() earlier!: EarlierCall[];
  @Json() execution!: Execution;
  @Json(nullable) evidence!: Evidence | null;
  @Time() createdAt!: string;
  @Time(nullable) resolvedAt!: string | null;
}
