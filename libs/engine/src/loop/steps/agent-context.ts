import type { RunRow } from '@app/store';
import type { AgentContext } from '../../runtime/callback-context.js';
import { RunFailure } from '../../state/runs.js';
import type { JobLease } from '../job-lease.js';

/** The run's agent, and the run config in which its callbacks run. */
export async function agentContextOf({ callbacks, runtime }: JobLease, run: RunRow): Promise<AgentContext> {
  const agent = runtime.graph.agent(run.agent);
  if (!agent) throw new RunFailure('internal', `The agent ${run.agent} is gone.`);
  const runConfig = await callbacks.runConfigOf(run.thread);
  const { steps: requests, inputTokens, outputTokens } = run.counters;
  Object.assign(runConfig.runContext.usage, {
    requests,
    inputTokens,
    outputTokens,
    totalTokens: inputTokens + outputTokens,
  });
  return { callbacks, runConfig, agent };
}
