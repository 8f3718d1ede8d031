import { Module } from '@nestjs/common';
import { ErasureService } from '@app/engine';
import { AccountService, Oidc, Tokens } from '@app/identity';
import { AuthModule } from '../auth/auth.module.js';
import { service } from '../core.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { AuthController } from './auth.controller.js';
import { KeysController } from './keys.controller.js';
import { OwnAccountController } from './own-account.controller.js';
import { RolesController } from './roles.controller.js';
import { UsersController } from './users.controller.js';

@Module({
  imports: [AuthModule, SessionsModule],
  controllers: [AuthController, UsersController, OwnAccountController, KeysController, RolesController],
  providers: [service(AccountService), service(ErasureService), service(Oidc, Tokens)],
})
export class AccountsModule {}
