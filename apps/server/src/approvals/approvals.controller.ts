import { Controller, Param } from '@nestjs/common';
import { ApprovalService } from '@app/engine';
import type { Approval, ApprovalQuery, Decision, Page, User, Written } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class ApprovalsController {
  constructor(private readonly approvals: ApprovalService) {}

  @Endpoint('GET /v1/approvals')
  list(@Caller() user: User, @Input() query: ApprovalQuery): Promise<Page<Approval>> {
    return this.approvals.list(user, query);
  }

  @Endpoint('GET /v1/approvals/:id')
  get(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.approvals.get(user, id);
  }

  @Endpoint('GET /v1/approvals/:id/written')
  written(@Caller() user: User, @Param('id') id: string): Promise<Written> {
    return this.approvals.written(user, id);
  }

  @Endpoint('POST /v1/approvals/:id/decisions')
  decide(@Caller() user: User, @Param('id') id: string, @Input() body: Decision): Promise<Approval> {
    return this.approvals.decide(user, id, body);
  }

  @Endpoint('POST /v1/approvals/:id/withdraw')
  withdraw(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.approvals.withdraw(user, id);
  }

  @Endpoint('POST /v1/approvals/:id/claim')
  claim(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.approvals.claim(user, id);
  }

  @Endpoint('DELETE /v1/approvals/:id/claim')
  unclaim(@Caller() user: User, @Param('id') id: string): Promise<Approval> {
    return this.approvals.unclaim(user, id);
  }
}
