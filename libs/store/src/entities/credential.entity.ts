import { Entity, ForeignKey, Index } from 'typeorm';
import type { Person } from '@app/protocol';
import { AccountRow } from './account.entity.js';
import { Id, Json, nullable, Reference, Text, Time } from './columns.js';

/** A random secret that we have handed out. Only its hash is kept. */
@Entity('credentials')
@Index('credentials_by_hash', ['hash'], { unique: true })
@Index('credentials_by_account', ['accountId'])
export class CredentialRow {
  @Id() id!: string;
  /** `setup` is the first admin's link. */
  @Text() kind!: 'cookie' | 'key' | 'invitation' | 'setup';
  @Text() hash!: string;
  @Reference(nullable)
  @ForeignKey(() => AccountRow, { name: 'credentials_account', onDelete: 'CASCADE' })
  accountId!: string | null;
  /** Set on a key. */
  @Json(nullable) grant!: { label: string; roles: string[]; by: Person; email?: string; clientId?: string } | null;
  @Time() createdAt!: string;
  @Time(nullable) expiresAt!: string | null;
  @Time(nullable) revokedAt!: string | null;
}
