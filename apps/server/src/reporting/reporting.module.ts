import { Module } from '@nestjs/common';
import { AuditService, MonitoringService } from '@app/reporting';
import { service } from '../core.module.js';
import { AuditController } from './audit.controller.js';
import { MonitoringController } from './monitoring.controller.js';

@Module({
  controllers: [AuditController, MonitoringController],
  providers: [service(AuditService), service(MonitoringService)],
})
export class ReportingModule {}
