import { Column, Entity } from 'typeorm';
import { Id, Int } from './columns.js';

/** The table that rate-limiter-flexible expects, columns in its order. */
@Entity('rate_limits')
export class RateLimitRow {
  @Id() key!: string;
  @Int() points!: number;
  @Column('bigint', { nullable: true }) expire!: string | null;
}
