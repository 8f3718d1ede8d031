import { Entity, Index } from 'typeorm';
import type { EvalReport, LearningReport, Person, Study } from '@app/protocol';
import { Id, Json, nullable, Text, Time } from './columns.js';

@Entity('studies')
@Index('studies_running', ['kind'], { unique: true, where: `status = 'running'` })
export class StudyRow implements Study {
  @Id() id!: string;
  @Text() kind!: Study['kind'];
  @Text() status!: Study['status'];
  @Json(nullable) by!: Person | null;
  @Text(nullable) problem!: string | null;
  @Json(nullable) evaluation!: EvalReport | null;
  @Json(nullable) learning!: LearningReport | null;
  @Time() createdAt!: string;
}
