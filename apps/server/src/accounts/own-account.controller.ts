import { Controller } from '@nestjs/common';
import { AccountService } from '@app/identity';
import type { Account, Preferences, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class OwnAccountController {
  constructor(private readonly accounts: AccountService) {}

  @Endpoint('GET /v1/me/account')
  own(@Caller() user: User): Promise<Account> {
    return this.accounts.own(user);
  }

  @Endpoint('PATCH /v1/me/account')
  prefer(@Caller() user: User, @Input() body: Preferences): Promise<Account> {
    return this.accounts.prefer(user, body);
  }
}
