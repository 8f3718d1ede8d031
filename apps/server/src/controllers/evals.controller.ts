import { Controller, Param } from '@nestjs/common';
import { EvalService } from '@app/evals';
import type {
  CaseFile,
  CaseSource,
  CaseSourceQuery,
  CommittedCase,
  Fork,
  NewFork,
  Page,
  Scene,
  SceneQuery,
  User,
} from '@app/protocol';
import {
  caseFileSchema,
  caseSourceQuerySchema,
  caseSourceSchema,
  committedCaseSchema,
  forkSchema,
} from '@app/protocol';
import { newForkSchema, pageSchema, sceneQuerySchema, sceneSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'operators';

@Controller()
export class EvalsController {
  constructor(private readonly evals: EvalService) {}

  @Endpoint({
    route: 'GET /v1/sessions/:id/scene',
    summary: 'Read a session as it stood at one step, to fork it elsewhere',
    who,
    query: sceneQuerySchema,
    reply: sceneSchema,
  })
  scene(@Caller() user: User, @Param('id') id: string, @Input() query: SceneQuery): Promise<Scene> {
    return this.evals.scene(user, id, query);
  }

  @Endpoint({
    route: 'POST /v1/sessions/:id/forks',
    summary: 'Play a run again from one step, with no real tool. Nothing is stored',
    who,
    body: newForkSchema,
    reply: forkSchema,
  })
  fork(@Caller() user: User, @Param('id') id: string, @Input() body: NewFork): Promise<Fork> {
    return this.evals.fork(user, id, body);
  }

  @Endpoint({
    route: 'GET /v1/case-sources',
    summary: 'List rejections, edits, thumbs down and failed runs, newest first',
    who,
    query: caseSourceQuerySchema,
    reply: pageSchema(caseSourceSchema),
  })
  sources(@Caller() user: User, @Input() query: CaseSourceQuery): Promise<Page<CaseSource>> {
    return this.evals.sources(user, query);
  }

  @Endpoint({
    route: 'GET /v1/case-sources/:id/case',
    summary: 'Read one of those as a case, with personal data replaced',
    who,
    reply: caseFileSchema,
  })
  caseFrom(@Caller() user: User, @Param('id') id: string): Promise<CaseFile> {
    return this.evals.caseFrom(user, id);
  }

  @Endpoint({
    route: 'GET /v1/cases',
    summary: 'List the cases that were deployed with the config',
    who,
    reply: pageSchema(committedCaseSchema),
  })
  committed(@Caller() user: User): Promise<Page<CommittedCase>> {
    return this.evals.committed(user);
  }
}
