import { Module } from '@nestjs/common';
import { AnswerDrafts, SessionService, TakeoverService } from '@app/engine';
import { service } from '../core.module.js';
import { SessionsController } from './sessions.controller.js';
import { TakeoverController } from './takeover.controller.js';

@Module({
  controllers: [SessionsController, TakeoverController],
  providers: [service(AnswerDrafts), service(SessionService, AnswerDrafts), service(TakeoverService)],
  exports: [AnswerDrafts, SessionService],
})
export class SessionsModule {}
