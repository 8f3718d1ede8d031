import { Column, Entity } from 'typeorm';
import { Id, Int } from './columns.js';

/** Nodes of format 1 write these columns by position, so their order stays. */
@Entity('rate_limits')
export class RateLimitRow {
  @Id() key!: string;
  @Int() points!: number;
  @Column('bigint', { nullable: true }) expire!: string | null;
}
