import { Column, Entity, ForeignKey, Index } from 'typeorm';
import type { FileInfo } from '@app/protocol';
import { Flag, Id, Int, nullable, Reference, Text } from './columns.js';
import { SessionRow } from './session.entity.js';

/** A message on its way into the model's history. The row outlives that, so that a `clientId` is used once. */
@Entity('messages')
@Index('messages_by_session', ['sessionId', 'status'])
export class MessageRow {
  @Id() id!: string;
  @Reference() @ForeignKey(() => SessionRow, { name: 'messages_session', onDelete: 'CASCADE' }) sessionId!: string;
  @Int() seq!: number;
  /** The text of a `signal` is its name and data, as JSON. */
  @Text() role!: 'user' | 'operator' | 'assistant' | 'signal';
  /** Emptied once the message has left the inbox: its event keeps the text. */
  @Text() text!: string;
  /** Not `json`, which has no equality: nodes of every release load these rows with a UNION. */
  @Column('jsonb', { nullable: true }) files?: FileInfo[] | null;
  /** `queued` wants an answer of its own. `held` gets none, and joins the history with the next run. */
  @Text() status!: 'queued' | 'held' | 'withheld' | 'admitted' | 'blocked';
  /** How long the history was when the guardrails took it up. A fork starts from there. */
  @Int(nullable) position?: number | null;
  /** A reviewer let it pass, so no guardrail sends it to review again. */
  @Flag() cleared!: boolean;
}
