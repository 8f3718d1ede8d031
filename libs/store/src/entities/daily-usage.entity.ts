import { Entity, PrimaryColumn } from 'typeorm';
import { Amount, Id } from './columns.js';

@Entity('daily_usage')
export class DailyUsageRow {
  @Id() userId!: string;
  @Id() issuer!: string;
  @PrimaryColumn('date') day!: string;
  @Amount() tokens!: number;
  @Amount() cost!: number;
}
