import type { RunRow } from '@app/store';
import type { Place } from '../../runtime/callback-context.js';
import { RunFailure } from '../../state/runs.js';
import type { Turn } from '../job-lease.js';

/** The run's agent, and the scope in which its callbacks run. */
export async function placeOf({ host, runtime }: Turn, run: RunRow): Promise<Place> {
  const agent = runtime.graph.agent(run.agent);
  if (!agent) throw new RunFailure('internal', `The agent ${run.agent} is gone.`);
  const scope = await host.scopeOf(run.thread);
  const { steps: requests, inputTokens, outputTokens } = run.counters;
  Object.assign(scope.runContext.usage, {
    requests,
    inputTokens,
    outputTokens,
    totalTokens: inputTokens + outputTokens,
  });
  return { host, scope, agent };
}
