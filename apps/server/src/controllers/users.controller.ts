import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import type {
  Account,
  AccountChange,
  Erasure,
  ErasureQuery,
  Invitation,
  NewAccount,
  Page,
  PageQuery,
  User,
} from '@app/protocol';
import { accountChangeSchema, accountSchema, erasureQuerySchema, erasureSchema, invitationSchema } from '@app/protocol';
import { newAccountSchema, pageQuerySchema, pageSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'admins';

@Controller()
export class UsersController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/users',
    summary: 'List staff accounts, oldest first',
    who,
    query: pageQuerySchema,
    reply: pageSchema(accountSchema),
  })
  list(@Caller() user: User, @Input() page: PageQuery): Promise<Page<Account>> {
    return this.engine.accounts.list(user, page);
  }

  @Endpoint({
    route: 'POST /v1/users',
    summary: 'Make an account, and a link that sets its password',
    who,
    status: 201,
    body: newAccountSchema,
    reply: invitationSchema,
  })
  invite(@Caller() user: User, @Input() body: NewAccount): Promise<Invitation> {
    return this.engine.accounts.invite(user, body);
  }

  @Endpoint({
    route: 'PATCH /v1/users/:userId',
    summary: "Change an account's roles, or disable it",
    who,
    body: accountChangeSchema,
    reply: accountSchema,
  })
  change(@Caller() user: User, @Param('userId') id: string, @Input() body: AccountChange): Promise<Account> {
    return this.engine.accounts.change(user, id, body);
  }

  @Endpoint({
    route: 'POST /v1/users/:userId/invitations',
    summary: "Make a new link that sets an account's password",
    who,
    status: 201,
    reply: invitationSchema,
  })
  inviteAgain(@Caller() user: User, @Param('userId') id: string): Promise<Invitation> {
    return this.engine.accounts.inviteAgain(user, id);
  }

  @Endpoint({
    route: 'DELETE /v1/users/:userId/data',
    summary: "Erase all of a user's sessions, if all are idle",
    who,
    query: erasureQuerySchema,
    reply: erasureSchema,
  })
  erase(@Caller() user: User, @Param('userId') id: string, @Input() query: ErasureQuery): Promise<Erasure> {
    return this.engine.erasure.eraseUser(user, id, query);
  }
}
