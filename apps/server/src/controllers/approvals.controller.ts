import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import type { Approval, ApprovalQuery, Decision, Page, User, Written } from '@app/protocol';
import { approvalQuerySchema, approvalSchema, decisionSchema, pageSchema, writtenSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const reply = approvalSchema;

@Controller()
export class ApprovalsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/approvals',
    summary: 'List the cards that the caller may read, oldest first',
    who: 'anyone with a token',
    query: approvalQuerySchema,
    reply: pageSchema(approvalSchema),
  })
  list(@Caller() user: User, @Input() query: ApprovalQuery): Promise<Page<Approval>> {
    return this.engine.approvals.list(user, query);
  }

  @Endpoint({
    route: 'GET /v1/approvals/:id',
    summary: 'Read a card',
    who: "reviewers, operators and the session's customer",
    reply,
  })
  get(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.engine.approvals.get(user, id);
  }

  @Endpoint({
    route: 'GET /v1/approvals/:id/written',
    summary: "Read an open card's arguments as the model wrote them, to edit them",
    who: 'reviewers and operators',
    reply: writtenSchema,
  })
  written(@Caller() user: User, @Param('id') id: string): Promise<Written> {
    return this.engine.approvals.written(user, id);
  }

  @Endpoint({
    route: 'POST /v1/approvals/:id/decisions',
    summary: 'Decide a card',
    who: "reviewers, or for a confirmation the session's customer",
    body: decisionSchema,
    reply,
  })
  decide(@Caller() user: User, @Param('id') id: string, @Input() body: Decision): Promise<Approval> {
    return this.engine.approvals.decide(user, id, body);
  }

  @Endpoint({
    route: 'POST /v1/approvals/:id/withdraw',
    summary: 'Withdraw a card',
    who: "the session's customer",
    reply,
  })
  withdraw(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.engine.approvals.withdraw(user, id);
  }

  @Endpoint({
    route: 'POST /v1/approvals/:id/claim',
    summary: 'Claim a card for five minutes; a claim never blocks a decision',
    who: 'reviewers who may decide it',
    reply,
  })
  claim(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.engine.approvals.claim(user, id);
  }

  @Endpoint({
    route: 'DELETE /v1/approvals/:id/claim',
    summary: "Give up one's claim",
    who: 'reviewers who may decide it',
    reply,
  })
  unclaim(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.engine.approvals.unclaim(user, id);
  }
}
