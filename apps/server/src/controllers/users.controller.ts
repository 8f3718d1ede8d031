import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import { type Erasure, type ErasureQuery, erasureQuerySchema, erasureSchema, type User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class UsersController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'DELETE /v1/users/:userId/data',
    summary: "Erase all of a user's sessions, if all are idle",
    who: 'admins',
    query: erasureQuerySchema,
    reply: erasureSchema,
  })
  erase(@Caller() user: User, @Param('userId') id: string, @Input() query: ErasureQuery): Promise<Erasure> {
    return this.engine.erasure.eraseUser(user, id, query);
  }
}
