import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import type {
  AgentGraph,
  Page,
  PageQuery,
  Run,
  Statistics,
  StatisticsQuery,
  Trace,
  TraceQuery,
  User,
} from '@app/protocol';
import {
  agentGraphSchema,
  pageQuerySchema,
  pageSchema,
  runSchema,
  statisticsQuerySchema,
  statisticsSchema,
} from '@app/protocol';
import { type OpenWorkflow, openWorkflowSchema, traceQuerySchema, traceSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'operators';

@Controller()
export class MonitoringController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/sessions/:id/runs',
    summary: "List a session's runs, oldest first",
    who,
    query: pageQuerySchema,
    reply: pageSchema(runSchema),
  })
  runs(@Caller() user: User, @Param('id') id: string, @Input() page: PageQuery): Promise<Page<Run>> {
    return this.engine.monitoring.runs(user, id, page);
  }

  @Endpoint({
    route: 'GET /v1/runs/:id/trace',
    summary: "Read a run's model calls, verdicts and tool calls",
    who,
    query: traceQuerySchema,
    reply: traceSchema,
  })
  trace(@Caller() user: User, @Param('id') id: string, @Input() query: TraceQuery): Promise<Trace> {
    return this.engine.monitoring.trace(user, id, query);
  }

  @Endpoint({
    route: 'GET /v1/graph',
    summary: 'Read the agents, their tools and handoffs, and the gates on them',
    who: 'reviewers and operators',
    reply: agentGraphSchema,
  })
  graph(@Caller() user: User): Promise<AgentGraph> {
    return this.engine.monitoring.graph(user);
  }

  @Endpoint({
    route: 'GET /v1/workflows',
    summary: 'List the workflows that have begun and not ended, with their steps so far',
    who,
    query: pageQuerySchema,
    reply: pageSchema(openWorkflowSchema),
  })
  workflows(@Caller() user: User, @Input() page: PageQuery): Promise<Page<OpenWorkflow>> {
    return this.engine.monitoring.workflows(user, page);
  }

  @Endpoint({
    route: 'GET /v1/statistics',
    summary: 'Read statistics over a range of time',
    who,
    query: statisticsQuerySchema,
    reply: statisticsSchema,
  })
  statistics(@Caller() user: User, @Input() query: StatisticsQuery): Promise<Statistics> {
    return this.engine.monitoring.statistics(user, query);
  }
}
