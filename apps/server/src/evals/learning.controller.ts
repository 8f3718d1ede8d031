import { Controller, Param } from '@nestjs/common';
import { LessonService } from '@app/engine';
import { EvalService } from '@app/evals';
import type { LessonVersions, NewEvalJob, Page, Rollback, EvalJob, EvalJobQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class LearningController {
  constructor(
    private readonly lessons: LessonService,
    private readonly evals: EvalService,
  ) {}

  @Endpoint('POST /v1/studies')
  start(@Caller() user: User, @Input() body: NewEvalJob): Promise<EvalJob> {
    return this.evals.start(user, body);
  }

  @Endpoint('GET /v1/studies')
  jobs(@Caller() user: User, @Input() query: EvalJobQuery): Promise<Page<EvalJob>> {
    return this.evals.jobs(user, query);
  }

  @Endpoint('GET /v1/studies/:id')
  job(@Caller() user: User, @Param('id') id: string): Promise<EvalJob> {
    return this.evals.job(user, id);
  }

  @Endpoint('GET /v1/lessons')
  list(@Caller() user: User): Promise<Page<LessonVersions>> {
    return this.lessons.list(user);
  }

  @Endpoint('POST /v1/lessons/:agent/rollback')
  rollBack(@Caller() user: User, @Param('agent') agent: string, @Input() body: Rollback): Promise<LessonVersions> {
    return this.lessons.rollBack(user, agent, body);
  }
}
