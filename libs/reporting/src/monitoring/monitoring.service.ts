import { openWorkflows, requireRole, requireView, type Runtime, Transcript } from '@app/engine';
import type { AgentGraph, OpenWorkflow, Page, PageQuery, Run, Statistics, StatisticsQuery, Trace } from '@app/protocol';
import { type TraceQuery, type User, mapPage, Refusal } from '@app/protocol';
import { graphView } from './graph-view.js';
import { statisticsOf } from './statistics.js';
import { runView, stepsOf } from './trace.js';

export class MonitoringService {
  constructor(private readonly runtime: Runtime) {}

  graph(user: User): Promise<AgentGraph> {
    requireRole(user, 'reviewer', 'operator');
    return graphView(this.runtime.graph, this.runtime.policy);
  }

  statistics(user: User, query: StatisticsQuery): Promise<Statistics> {
    requireRole(user, 'operator');
    return statisticsOf(this.runtime, query);
  }

  workflows(user: User, page: PageQuery): Promise<Page<OpenWorkflow>> {
    requireRole(user, 'operator');
    return openWorkflows(this.runtime.store, page);
  }

  async runs(user: User, sessionId: string, page: PageQuery): Promise<Page<Run>> {
    const { store } = this.runtime;
    requireView(user, await store.sessions.find(sessionId));
    requireRole(user, 'operator');
    return mapPage(await store.runs.list(sessionId, page), runView);
  }

  /** It includes what became of the run's calls after the run had ended. */
  async trace(user: User, runId: string, { sent: withSent }: TraceQuery): Promise<Trace> {
    requireRole(user, 'operator');
    const { store } = this.runtime;
    const run = await store.runs.find(runId);
    if (!run) throw new Refusal('not_found', 'There is no such run.');
    const events = await store.events.ofRun(run);
    const modelCalls = await store.runs.modelCalls(
      run.sessionId,
      events.map(({ seq }) => seq),
    );
    const transcript = new Transcript(store.journal);
    transcript.add(await store.journal.history(run.sessionId, 0));
    return {
      run: runView(run),
      steps: stepsOf(events, {
        modelCalls,
        itemsOf: (parts) => transcript.resolve(parts).map(({ item }) => item),
        withSent,
      }),
    };
  }
}
