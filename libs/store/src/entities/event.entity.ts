import { Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { EventType, JsonObject } from '@app/protocol';
import { Id, Json, nullable, Reference, Text, Time } from './columns.js';
import { SessionRow } from './session.entity.js';

/** The one feed, append-only. The chat, the console, webhooks and the audit trail all read it. */
@Entity('events')
@Index('events_by_time', ['at', 'sessionId', 'seq'])
export class EventRow {
  @Id() @ForeignKey(() => SessionRow, { name: 'events_session', onDelete: 'CASCADE' }) sessionId!: string;
  @PrimaryColumn('integer') seq!: number;
  @Reference(nullable) runId!: string | null;
  @Text() type!: EventType;
  @Time() at!: string;
  @Json() data!: JsonObject;
}
