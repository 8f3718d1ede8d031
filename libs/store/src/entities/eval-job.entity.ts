import { Entity, Index } from 'typeorm';
import type { EvalReport, LearningReport, Person, EvalJob } from '@app/protocol';
import { Id, Json, nullable, Text, Time } from './columns.js';

@Entity('studies')
@Index('studies_running', ['kind'], { unique: true, where: `status = 'running'` })
export class EvalJobRow implements EvalJob {
  @Id() id!: string;
  @Text() kind!: EvalJob['kind'];
  @Text() status!: EvalJob['status'];
  @Json(nullable) by!: Person | null;
  @Text(nullable) problem!: string | null;
  @Json(nullable) evaluation!: EvalReport | null;
  @Json(nullable) learning!: LearningReport | null;
  @Time() createdAt!: string;
}
