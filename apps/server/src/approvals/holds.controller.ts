import { Controller, Param } from '@nestjs/common';
import { HoldService } from '@app/engine';
import type { Hold, NewHold, Page, ReasonQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class HoldsController {
  constructor(private readonly holds: HoldService) {}

  @Endpoint('GET /v1/holds')
  list(@Caller() user: User): Promise<Page<Hold>> {
    return this.holds.list(user);
  }

  @Endpoint('PUT /v1/holds/:tool')
  put(@Caller() user: User, @Param('tool') tool: string, @Input() body: NewHold): Promise<Hold> {
    return this.holds.put(user, tool, body);
  }

  @Endpoint('DELETE /v1/holds/:tool')
  lift(@Caller() user: User, @Param('tool') tool: string, @Input() query: ReasonQuery): Promise<void> {
    return this.holds.lift(user, tool, query);
  }
}
