import { Controller, Param } from '@nestjs/common';
import { ErasureService, TakeoverService } from '@app/engine';
import { AccountService } from '@app/identity';
import type { Account, AccountChange, Erasure, ErasureQuery, Invitation, NewAccount, Page } from '@app/protocol';
import type { PageQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class UsersController {
  constructor(
    private readonly accounts: AccountService,
    private readonly erasure: ErasureService,
    private readonly takeovers: TakeoverService,
  ) {}

  @Endpoint('GET /v1/users')
  list(@Caller() user: User, @Input() page: PageQuery): Promise<Page<Account>> {
    return this.accounts.list(user, page);
  }

  @Endpoint('POST /v1/users')
  invite(@Caller() user: User, @Input() body: NewAccount): Promise<Invitation> {
    return this.accounts.invite(user, body);
  }

  @Endpoint('PATCH /v1/users/:userId')
  async change(@Caller() user: User, @Param('userId') id: string, @Input() body: AccountChange): Promise<Account> {
    const account = await this.accounts.change(user, id, body);
    await this.takeovers.followAccount({ ...account, disabled: account.status === 'disabled' });
    return account;
  }

  @Endpoint('POST /v1/users/:userId/invitations')
  inviteAgain(@Caller() user: User, @Param('userId') id: string): Promise<Invitation> {
    return this.accounts.inviteAgain(user, id);
  }

  @Endpoint('DELETE /v1/users/:userId/data')
  erase(@Caller() user: User, @Param('userId') id: string, @Input() query: ErasureQuery): Promise<Erasure> {
    return this.erasure.eraseUser(user, id, query);
  }
}
