import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { AccountsModule } from './accounts/accounts.module.js';
import { AgUiModule } from './ag-ui/ag-ui.module.js';
import { ApprovalsModule } from './approvals/approvals.module.js';
import { AuthModule } from './auth/auth.module.js';
import { type Core, CoreModule } from './core.module.js';
import { EvalsModule } from './evals/evals.module.js';
import { ProblemFilter } from './http/problem.filter.js';
import { MemoriesModule } from './memories/memories.module.js';
import { NotificationsModule } from './notifications/notifications.module.js';
import { ReportingModule } from './reporting/reporting.module.js';
import { SessionsModule } from './sessions/sessions.module.js';
import { SiteModule } from './site/site.module.js';
import { SocketModule } from './socket/socket.module.js';
import { TelemetryModule } from './telemetry/telemetry.module.js';

const FOR_CLIENTS = [
  SessionsModule,
  ApprovalsModule,
  MemoriesModule,
  NotificationsModule,
  ReportingModule,
  EvalsModule,
  AccountsModule,
  SiteModule,
  SocketModule,
  AgUiModule,
];

@Module({ imports: [AuthModule, TelemetryModule], providers: [{ provide: APP_FILTER, useClass: ProblemFilter }] })
export class AppModule {
  /** A worker node answers only health checks and metrics. */
  static of(core: Core, servesClients: boolean): DynamicModule {
    return { module: AppModule, imports: [CoreModule.of(core), ...(servesClients ? FOR_CLIENTS : [])] };
  }
}
