import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import { EvalService } from '@app/evals';
import type { LessonBook, NewStudy, Page, Rollback, Study, StudyQuery, User } from '@app/protocol';
import {
  lessonBookSchema,
  newStudySchema,
  pageSchema,
  rollbackSchema,
  studyQuerySchema,
  studySchema,
} from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class LearningController {
  constructor(
    private readonly engine: Engine,
    private readonly evals: EvalService,
  ) {}

  @Endpoint({
    route: 'POST /v1/studies',
    summary: "Start an eval or a round of learning, or store an eval's report",
    who: 'operators',
    status: 201,
    body: newStudySchema,
    reply: studySchema,
  })
  start(@Caller() user: User, @Input() body: NewStudy): Promise<Study> {
    return this.evals.start(user, body);
  }

  @Endpoint({
    route: 'GET /v1/studies',
    summary: 'List evals and rounds of learning, newest first',
    who: 'operators',
    query: studyQuerySchema,
    reply: pageSchema(studySchema),
  })
  studies(@Caller() user: User, @Input() query: StudyQuery): Promise<Page<Study>> {
    return this.evals.studies(user, query);
  }

  @Endpoint({ route: 'GET /v1/studies/:id', summary: 'Read one', who: 'operators', reply: studySchema })
  study(@Caller() user: User, @Param('id') id: string): Promise<Study> {
    return this.evals.study(user, id);
  }

  @Endpoint({
    route: 'GET /v1/lessons',
    summary: "List each agent's lessons, by version",
    who: 'reviewers and operators',
    reply: pageSchema(lessonBookSchema),
  })
  lessons(@Caller() user: User): Promise<Page<LessonBook>> {
    return this.engine.lessons.list(user);
  }

  @Endpoint({
    route: 'POST /v1/lessons/:agent/rollback',
    summary: "Return an agent's lessons to the version before",
    who: 'reviewers and operators',
    body: rollbackSchema,
    reply: lessonBookSchema,
  })
  rollBack(@Caller() user: User, @Param('agent') agent: string, @Input() body: Rollback): Promise<LessonBook> {
    return this.engine.lessons.rollBack(user, agent, body);
  }
}
