import type { AgentGraph, Page, PageQuery, Run, Statistics, StatisticsQuery, Trace, TraceQuery } from '@app/protocol';
import { path, Routes } from './routes.js';

export class MonitoringRoutes extends Routes {
  /** Oldest first. */
  runs(sessionId: string, query?: Partial<PageQuery>): Promise<Page<Run>> {
    return this.http.get(path`/v1/sessions/${sessionId}/runs`, query);
  }

  trace(runId: string, query?: Partial<TraceQuery>): Promise<Trace> {
    return this.http.get(path`/v1/runs/${runId}/trace`, query);
  }

  graph(): Promise<AgentGraph> {
    return this.http.get('/v1/graph');
  }

  statistics(query?: StatisticsQuery): Promise<Statistics> {
    return this.http.get('/v1/statistics', query);
  }
}
