import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { KeyService, OwnAuthenticator, SignInService, Tokens } from '@app/identity';
import { service } from '../core.module.js';
import { AuthGuard } from './auth.guard.js';
import { Callers } from './callers.js';
import { RequestLimiter } from './request-limiter.js';

@Module({
  providers: [
    service(KeyService),
    service(SignInService),
    service(OwnAuthenticator, Tokens, KeyService, SignInService),
    Callers,
    RequestLimiter,
    { provide: APP_GUARD, useClass: AuthGuard },
  ],
  exports: [KeyService, SignInService, Callers, RequestLimiter],
})
export class AuthModule {}
