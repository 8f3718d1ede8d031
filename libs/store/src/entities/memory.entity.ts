import { Column, Entity, Index } from 'typeorm';
import type { Memory } from '@app/protocol';
import { Id, Json, nullable, Text, Time } from './columns.js';

/** Something that an agent keeps about one user. It outlives the session that it came from. */
@Entity('memories')
@Index('memories_by_text', ['userId', 'issuer', 'digest'], { unique: true })
export class MemoryRow implements Memory {
  @Id() id!: string;
  @Text() userId!: string;
  @Text() issuer!: string;
  @Text() text!: string;
  /** Of the text, so that the same thing is kept once. */
  @Text() digest!: string;
  @Json() source!: Memory['source'];
  @Column('tsvector', { select: false }) words!: string;
  /** Of length 1, so that a dot product is a cosine. */
  @Column('real', { array: true, nullable: true, select: false }) embedding!: number[] | null;
  @Text(nullable) embeddedBy!: string | null;
  @Time() createdAt!: string;
}
