import { Controller, Param } from '@nestjs/common';
import type { AgentGraph, OpenWorkflow, Page, PageQuery, Run, Statistics, StatisticsQuery, Trace } from '@app/protocol';
import type { TraceQuery, User } from '@app/protocol';
import { MonitoringService } from '@app/reporting';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class MonitoringController {
  constructor(private readonly monitoring: MonitoringService) {}

  @Endpoint('GET /v1/sessions/:id/runs')
  runs(@Caller() user: User, @Param('id') id: string, @Input() page: PageQuery): Promise<Page<Run>> {
    return this.monitoring.runs(user, id, page);
  }

  @Endpoint('GET /v1/runs/:id/trace')
  trace(@Caller() user: User, @Param('id') id: string, @Input() query: TraceQuery): Promise<Trace> {
    return this.monitoring.trace(user, id, query);
  }

  @Endpoint('GET /v1/graph')
  graph(@Caller() user: User): Promise<AgentGraph> {
    return this.monitoring.graph(user);
  }

  @Endpoint('GET /v1/workflows')
  workflows(@Caller() user: User, @Input() page: PageQuery): Promise<Page<OpenWorkflow>> {
    return this.monitoring.workflows(user, page);
  }

  @Endpoint('GET /v1/statistics')
  statistics(@Caller() user: User, @Input() query: StatisticsQuery): Promise<Statistics> {
    return this.monitoring.statistics(user, query);
  }
}
