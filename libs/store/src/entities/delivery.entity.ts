import { Entity, ForeignKey, Index } from 'typeorm';
import type { ChannelName, DeliveryStatus, EventType, JsonObject } from '@app/protocol';
import { Id, Int, Json, nullable, Reference, Text, Time } from './columns.js';
import { SessionRow } from './session.entity.js';

/** One event on its way to one place. Secrets stay in the config. */
@Entity('deliveries')
@Index('deliveries_by_status', ['status', 'id'])
@Index('deliveries_by_session', ['sessionId'])
export class DeliveryRow {
  @Id() id!: string;
  @Reference() @ForeignKey(() => SessionRow, { name: 'deliveries_session', onDelete: 'CASCADE' }) sessionId!: string;
  /** Null for a webhook. */
  @Text(nullable) channel?: ChannelName | null;
  @Text() url!: string;
  @Text() type!: EventType;
  /** What it is about, where a channel's deliveries bear on each other. */
  @Text(nullable) topic?: string | null;
  /** What a webhook is sent. For the other channels, what to look up when the time comes. */
  @Text() body!: string;
  /** What the other side gave back, such as the id of a post. */
  @Json(nullable) receipt?: JsonObject | null;
  @Text() status!: DeliveryStatus;
  @Int() attempts!: number;
  /** Those of the attempts that an operator asked for. They use up no retry. */
  @Int(nullable) resends?: number | null;
  /** The one job that may make the next attempt. A resend replaces it. */
  @Text(nullable) jobId!: string | null;
  @Text(nullable) lastError!: string | null;
  @Time(nullable) nextAttemptAt!: string | null;
  @Time(nullable) triedAt?: string | null;
  /** When it last arrived. A resend makes it pending again. */
  @Time(nullable) deliveredAt?: string | null;
  @Time() createdAt!: string;
}
