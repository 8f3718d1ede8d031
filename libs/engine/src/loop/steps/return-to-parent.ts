import type { Agent } from '@openai/agents';
import type { Draft, RunRow } from '@app/store';
import { builtInOf } from '../../runtime/capability.js';
import { agentToolInput } from '../../runtime/child-run-config.js';
import { finishAgentTool } from '../../sdk/agent-tool.js';
import { type Item, toRunItem } from '../../sdk/items.js';
import { RunFailure } from '../../state/runs.js';
import { callById } from '../../state/select.js';
import type { JobLease } from '../job-lease.js';
import { announceEnding, endingOf, recordEnding } from './tool-ending.js';

/** Makes a child run's answer the output of the call that started it. Returns the change that stores that. */
export async function returnToParent(
  lease: JobLease,
  child: RunRow,
  lastAgent: Agent,
  finalOutput: unknown,
  items: Item[],
): Promise<(draft: Draft) => void> {
  const { callbacks, runtime } = lease;
  const call = callById(lease.state, child.thread);
  const callable = call && runtime.graph.find(call);
  if (!call || callable?.kind !== 'tool') throw new RunFailure('internal', 'The tool that started this agent is gone.');
  const runConfig = await callbacks.runConfigOf(call.thread);

  const entries = await lease.transcript.entries(lease.state, child.thread);
  const newItems = [
    ...entries.filter(({ kind }) => kind === 'output' || kind === 'handoff'),
    ...items.map((item) => ({ item, kind: 'output' as const })),
  ].map(({ item, kind }) => toRunItem(structuredClone(item), kind, lastAgent));
  const invocation = await callbacks.bounded('customOutputExtractor', () =>
    finishAgentTool(callable.tool, runConfig.runContext, agentToolInput(call, runConfig), {
      finalOutput,
      lastAgent,
      newItems,
    }),
  );
  const resolved = { callbacks, runConfig, callable, call };
  const json = call.arguments ?? {};
  const inner = invocation.threw ? undefined : builtInOf(lease.capabilities, callable)?.inner;
  const served = await inner?.finish(resolved, String(invocation.output));
  const ending = await endingOf(
    resolved,
    { text: call.argumentsText, value: json, json },
    { ...invocation, ...served },
  );
  announceEnding(resolved, ending);
  return (draft) => recordEnding(draft, resolved, ending);
}
