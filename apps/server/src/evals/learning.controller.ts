import { Controller, Param } from '@nestjs/common';
import { LessonService } from '@app/engine';
import { EvalService } from '@app/evals';
import type { LessonBook, NewStudy, Page, Rollback, Study, StudyQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class LearningController {
  constructor(
    private readonly lessons: LessonService,
    private readonly evals: EvalService,
  ) {}

  @Endpoint('POST /v1/studies')
  start(@Caller() user: User, @Input() body: NewStudy): Promise<Study> {
    return this.evals.start(user, body);
  }

  @Endpoint('GET /v1/studies')
  studies(@Caller() user: User, @Input() query: StudyQuery): Promise<Page<Study>> {
    return this.evals.studies(user, query);
  }

  @Endpoint('GET /v1/studies/:id')
  study(@Caller() user: User, @Param('id') id: string): Promise<Study> {
    return this.evals.study(user, id);
  }

  @Endpoint('GET /v1/lessons')
  list(@Caller() user: User): Promise<Page<LessonBook>> {
    return this.lessons.list(user);
  }

  @Endpoint('POST /v1/lessons/:agent/rollback')
  rollBack(@Caller() user: User, @Param('agent') agent: string, @Input() body: Rollback): Promise<LessonBook> {
    return this.lessons.rollBack(user, agent, body);
  }
}
