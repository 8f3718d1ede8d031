import { Entity, Index } from 'typeorm';
import type { EvalJob } from '@app/protocol';
import { Amount, Id, nullable, Reference, Text, Time } from './columns.js';

/** One model call that the server paid for outside any session. It holds nothing of what was said. */
@Entity('dry_run_costs')
@Index('dry_run_costs_by_job', ['evalJobId'])
export class DryRunCostRow {
  @Id() id!: string;
  @Text() purpose!: EvalJob['kind'] | 'fork';
  @Reference(nullable) evalJobId!: string | null;
  @Text() model!: string;
  @Amount() tokens!: number;
  @Amount() cost!: number;
  @Time() createdAt!: string;
}
