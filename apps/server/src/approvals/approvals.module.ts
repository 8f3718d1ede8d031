import { Module } from '@nestjs/common';
import { ApprovalService, HoldService } from '@app/engine';
import { service } from '../core.module.js';
import { ApprovalsController } from './approvals.controller.js';
import { HoldsController } from './holds.controller.js';

@Module({
  controllers: [ApprovalsController, HoldsController],
  providers: [service(ApprovalService), service(HoldService)],
  exports: [ApprovalService],
})
export class ApprovalsModule {}
