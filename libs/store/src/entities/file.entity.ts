import { Column, Entity, ForeignKey, Index } from 'typeorm';
import type { FileInfo } from '@app/protocol';
import { Id, Int, nullable, Reference, Text, Time } from './columns.js';
import { SessionRow } from './session.entity.js';

/** The one copy of what a customer uploaded. Messages, events and the history only name it. */
@Entity('files')
@Index('files_by_session', ['sessionId'])
@Index('files_unsent', ['expiresAt'], { where: '"expiresAt" IS NOT NULL' })
export class FileRow implements FileInfo {
  @Id() id!: string;
  @Reference() @ForeignKey(() => SessionRow, { name: 'files_session', onDelete: 'CASCADE' }) sessionId!: string;
  @Text() name!: string;
  @Text() type!: string;
  @Int() size!: number;
  @Column('bytea') bytes!: Buffer;
  @Time() createdAt!: string;
  /** Null once a message has it. From then on it goes only with its session. */
  @Time(nullable) expiresAt!: string | null;
}
