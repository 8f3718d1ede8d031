import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { HomeController } from './home.controller';
import { SignInGuard } from './sign-in.guard';
import { SignIns } from './sign-ins';

@Module({
  controllers: [HomeController],
  providers: [SignIns, { provide: APP_GUARD, useClass: SignInGuard }],
  exports: [SignIns],
})
export class SignInModule {}
