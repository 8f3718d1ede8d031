import { Controller, Header } from '@nestjs/common';
import { prometheusContentType } from 'prom-client';
import { requireRole } from '@app/engine';
import type { User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint } from '../http/endpoint.js';
import { Metrics } from '../telemetry/metrics.js';

@Controller()
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Endpoint({
    route: 'GET /metrics',
    summary: "Read this node's metrics, for Prometheus",
    who: 'operators, and the role `metrics`',
    reply: ['text/plain'],
  })
  @Header('content-type', prometheusContentType)
  read(@Caller() user: User): Promise<string> {
    requireRole(user, 'metrics', 'operator');
    return this.metrics.text();
  }
}
