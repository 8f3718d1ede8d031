import { Controller, Header } from '@nestjs/common';
import { prometheusContentType } from 'prom-client';
import { requireRole } from '@app/engine';
import type { User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint } from '../http/endpoint.js';
import { Metrics } from './metrics.js';

@Controller()
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Endpoint('GET /metrics')
  @Header('content-type', prometheusContentType)
  read(@Caller() user: User): Promise<string> {
    requireRole(user, 'metrics', 'operator');
    return this.metrics.text();
  }
}
