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
  Snapshot,
} from '@app/protocol';
import type { SnapshotQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class EvalsController {
  constructor(private readonly evals: EvalService) {}

  @Endpoint('GET /v1/sessions/:id/scene')
  scene(@Caller() user: User, @Param('id') id: string, @Input() query: SnapshotQuery): Promise<Snapshot> {
    return this.evals.scene(user, id, query);
  }

  @Endpoint('POST /v1/sessions/:id/forks')
  fork(@Caller() user: User, @Param('id') id: string, @Input() body: NewFork): Promise<Fork> {
    return this.evals.fork(user, id, body);
  }

  @Endpoint('GET /v1/case-sources')
  sources(@Caller() user: User, @Input() query: CaseSourceQuery): Promise<Page<CaseSource>> {
    return this.evals.sources(user, query);
  }

  @Endpoint('GET /v1/case-sources/:id/case')
  caseFrom(@Caller() user: User, @Param('id') id: string): Promise<CaseFile> {
    return this.evals.caseFrom(user, id);
  }

  @Endpoint('GET /v1/cases')
  committed(@Caller() user: User): Promise<Page<CommittedCase>> {
    return this.evals.committed(user);
  }
}
