import { Controller, Inject } from '@nestjs/common';
import type { Settings } from '@app/config';
import { knownRoles } from '@app/identity';
import type { Roles, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { SETTINGS } from '../core.module.js';
import { Endpoint } from '../http/endpoint.js';

@Controller()
export class RolesController {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  @Endpoint('GET /v1/roles')
  list(@Caller() user: User): Roles {
    return knownRoles(user, this.settings);
  }
}
