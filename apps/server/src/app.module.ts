import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { Engine } from '@app/engine';
import { EvalService } from '@app/evals';
import { AuthGuard } from './auth/auth.guard.js';
import { Authenticator } from './auth/authenticator.js';
import { Oidc } from './auth/oidc.js';
import { RequestLimiter } from './auth/request-limiter.js';
import { Tokens } from './auth/tokens.js';
import { ApprovalsController } from './controllers/approvals.controller.js';
import { AuditController } from './controllers/audit.controller.js';
import { AuthController } from './controllers/auth.controller.js';
import { DeliveriesController } from './controllers/deliveries.controller.js';
import { EvalsController } from './controllers/evals.controller.js';
import { HealthController, Readiness } from './controllers/health.controller.js';
import { HoldsController } from './controllers/holds.controller.js';
import { KeysController } from './controllers/keys.controller.js';
import { LearningController } from './controllers/learning.controller.js';
import { MemoriesController } from './controllers/memories.controller.js';
import { MetricsController } from './controllers/metrics.controller.js';
import { MonitoringController } from './controllers/monitoring.controller.js';
import { SessionsController } from './controllers/sessions.controller.js';
import { ApiDescription, SiteController } from './controllers/site.controller.js';
import { TakeoverController } from './controllers/takeover.controller.js';
import { UsersController } from './controllers/users.controller.js';
import { describeApi } from './http/openapi.js';
import { ProblemFilter } from './http/problem.filter.js';
import { AllSessionsFeed } from './socket/all-sessions.feed.js';
import { CardFeed } from './socket/card.feed.js';
import { SessionFeed } from './socket/session.feed.js';
import { SocketGateway } from './socket/socket.gateway.js';
import { Metrics } from './telemetry/metrics.js';

const CONTROLLERS = [
  SessionsController,
  TakeoverController,
  ApprovalsController,
  HoldsController,
  MemoriesController,
  DeliveriesController,
  AuditController,
  MonitoringController,
  EvalsController,
  LearningController,
  AuthController,
  UsersController,
  KeysController,
  SiteController,
  HealthController,
  MetricsController,
];

export interface AppParts {
  engine: Engine;
  tokens: Tokens;
  readiness: Readiness;
  version: string;
  /** False on a worker node, which answers only health checks and metrics. */
  servesClients: boolean;
}

@Module({})
export class AppModule {
  static of({ engine, tokens, readiness, version, servesClients }: AppParts): DynamicModule {
    return {
      module: AppModule,
      controllers: servesClients ? CONTROLLERS : [HealthController, MetricsController],
      providers: [
        { provide: Engine, useValue: engine },
        { provide: EvalService, useValue: new EvalService(engine) },
        { provide: Tokens, useValue: tokens },
        { provide: Readiness, useValue: readiness },
        { provide: ApiDescription, useValue: new ApiDescription(describeApi(CONTROLLERS, version)) },
        { provide: APP_GUARD, useClass: AuthGuard },
        { provide: APP_FILTER, useClass: ProblemFilter },
        Authenticator,
        RequestLimiter,
        Metrics,
        ...(servesClients ? [Oidc, AllSessionsFeed, SessionFeed, CardFeed, SocketGateway] : []),
      ],
    };
  }
}
