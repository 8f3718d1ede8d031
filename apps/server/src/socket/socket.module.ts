import { Module } from '@nestjs/common';
import { ApprovalsModule } from '../approvals/approvals.module.js';
import { AuthModule } from '../auth/auth.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { AllSessionsFeed } from './all-sessions.feed.js';
import { ApprovalFeed } from './approval.feed.js';
import { SessionFeed } from './session.feed.js';
import { SocketGateway } from './socket.gateway.js';

@Module({
  imports: [AuthModule, SessionsModule, ApprovalsModule],
  providers: [AllSessionsFeed, SessionFeed, ApprovalFeed, SocketGateway],
  exports: [SessionFeed],
})
export class SocketModule {}
