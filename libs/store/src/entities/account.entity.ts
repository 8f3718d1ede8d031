import { Entity, Index } from 'typeorm';
import { Flag, Id, Json, nullable, Text, Time } from './columns.js';

/** A member of staff who signs in here, with a password or through an identity provider. */
@Entity('accounts')
@Index('accounts_by_subject', ['issuer', 'subject'], { unique: true })
export class AccountRow {
  @Id() id!: string;
  @Text() issuer!: string;
  /** What its issuer knows it by: the email for a local account, else the provider's `sub`. */
  @Text() subject!: string;
  @Text(nullable) email!: string | null;
  @Text() name!: string;
  @Json() roles!: string[];
  @Text(nullable) passwordHash!: string | null;
  @Flag() disabled!: boolean;
  /** About cards. Unless it is false, they do. */
  @Flag(nullable) wantsMail?: boolean | null;
  @Time() createdAt!: string;
}
