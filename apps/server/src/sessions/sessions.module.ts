import { Module } from '@nestjs/common';
import { AnswerDrafts, BackEndService, FileService, SessionService, TakeoverService } from '@app/engine';
import { service } from '../core.module.js';
import { BackEndController } from './back-end.controller.js';
import { FilesController } from './files.controller.js';
import { SessionsController } from './sessions.controller.js';
import { TakeoverController } from './takeover.controller.js';

@Module({
  controllers: [SessionsController, TakeoverController, FilesController, BackEndController],
  providers: [
    service(FileService),
    service(BackEndService),
    service(AnswerDrafts),
    service(SessionService, AnswerDrafts),
    service(TakeoverService),
  ],
  exports: [AnswerDrafts, FileService, SessionService, TakeoverService],
})
export class SessionsModule {}
