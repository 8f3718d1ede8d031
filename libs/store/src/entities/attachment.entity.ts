import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** Where socket.io's Postgres adapter keeps, for half a minute, a message that is too long for NOTIFY. */
@Entity('socket_io_attachments')
export class AttachmentRow {
  @PrimaryGeneratedColumn('increment', { type: 'bigint' }) id!: string;
  @Column('timestamptz', { name: 'created_at', default: () => 'now()' }) createdAt!: Date;
  @Column('bytea') payload!: Buffer;
}
