import { Entity, ForeignKey, Index } from 'typeorm';
import type { Delivery, DeliveryStatus, EventType } from '@app/protocol';
import { Id, Int, nullable, Reference, Text, Time } from './columns.js';
import { SessionRow } from './session.entity.js';

/** One event on its way to one webhook. The secret stays in the config. */
@Entity('deliveries')
@Index('deliveries_by_status', ['status', 'id'])
@Index('deliveries_by_session', ['sessionId'])
export class DeliveryRow implements Delivery {
  @Id() id!: string;
  @Reference() @ForeignKey(() => SessionRow, { name: 'deliveries_session', onDelete: 'CASCADE' }) sessionId!: string;
  @Text() url!: string;
  @Text() type!: EventType;
  @Text() body!: string;
  @Text() status!: DeliveryStatus;
  @Int() attempts!: number;
  /** The one job that may make the next attempt. A resend replaces it. */
  @Text(nullable) jobId!: string | null;
  @Text(nullable) lastError!: string | null;
  @Time(nullable) nextAttemptAt!: string | null;
  @Time() createdAt!: string;
}
