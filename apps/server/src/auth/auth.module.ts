import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AppAuthenticator, KeyService, OwnAuthenticator, SignInService, Tokens } from '@app/identity';
import { service } from '../core.module.js';
import { AuthGuard } from './auth.guard.js';
import { Callers } from './callers.js';
import { OwnPages } from './own-pages.js';
import { RequestLimiter } from './request-limiter.js';

@Module({
  providers: [
    service(KeyService),
    service(SignInService),
    service(OwnAuthenticator, Tokens, KeyService, SignInService),
    service(AppAuthenticator),
    OwnPages,
    Callers,
    RequestLimiter,
    { provide: APP_GUARD, useClass: AuthGuard },
  ],
  exports: [KeyService, SignInService, OwnPages, Callers, RequestLimiter],
})
export class AuthModule {}
