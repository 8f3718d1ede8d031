import { Entity } from 'typeorm';
import type { Hold, Person } from '@app/protocol';
import { Id, Json, nullable, Text, Time } from './columns.js';

@Entity('holds')
export class HoldRow implements Hold {
  @Id() tool!: string;
  @Text(nullable) reason!: string | null;
  @Json() by!: Person;
  @Time() createdAt!: string;
}
