import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import { type Hold, holdSchema, type NewHold, newHoldSchema, type Page, pageSchema, type User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class HoldsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/holds',
    summary: 'List the tools that are on hold',
    who: 'reviewers and operators',
    reply: pageSchema(holdSchema),
  })
  list(@Caller() user: User): Promise<Page<Hold>> {
    return this.engine.holds.list(user);
  }

  @Endpoint({
    route: 'PUT /v1/holds/:tool',
    summary: 'Send every call of a tool to review',
    who: 'operators',
    body: newHoldSchema,
    reply: holdSchema,
  })
  put(@Caller() user: User, @Param('tool') tool: string, @Input() body: NewHold): Promise<Hold> {
    return this.engine.holds.put(user, tool, body);
  }

  @Endpoint({ route: 'DELETE /v1/holds/:tool', summary: 'Lift a hold', who: 'operators', status: 204 })
  lift(@Caller() user: User, @Param('tool') tool: string): Promise<void> {
    return this.engine.holds.lift(user, tool);
  }
}
