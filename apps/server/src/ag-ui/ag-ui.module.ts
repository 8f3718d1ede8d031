import { Module } from '@nestjs/common';
import { ApprovalsModule } from '../approvals/approvals.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { SocketModule } from '../socket/socket.module.js';
import { AgUiController } from './ag-ui.controller.js';
import { RunIntake } from './run-intake.js';
import { RunStreams } from './run-streams.js';

@Module({
  imports: [SessionsModule, ApprovalsModule, SocketModule],
  controllers: [AgUiController],
  providers: [RunIntake, RunStreams],
})
export class AgUiModule {}
