import type { Agent } from '@openai/agents';
import type { Draft, RunRow } from '@app/store';
import { builtInOf } from '../../runtime/capability.js';
import { agentToolInput } from '../../runtime/child-run-config.js';
import { finishAgentTool } from '../../sdk/agent-tool.js';
import { type Item, toRunItem } from '../../sdk/items.js';
import { RunFailure } from '../../state/runs.js';
import { callById } from '../../state/select.js';
import type { Turn } from '../job-lease.js';
import { announceEnding, endingOf, recordEnding } from './tool-ending.js';

/** Makes a child run's answer the output of the call that started it. Returns the change that stores that. */
export async function returnToParent(
  turn: Turn,
  child: RunRow,
  lastAgent: Agent,
  finalOutput: unknown,
  items: Item[],
): Promise<(draft: Draft) => void> {
  const { host, runtime } = turn;
  const call = callById(turn.state, child.thread);
  const callable = call && runtime.graph.find(call);
  if (!call || callable?.kind !== 'tool') throw new RunFailure('internal', 'The tool that started this agent is gone.');
  const scope = await host.scopeOf(call.thread);

  const entries = await turn.transcript.entries(turn.state, child.thread);
  const newItems = [
    ...entries.filter(({ kind }) => kind === 'output' || kind === 'handoff'),
    ...items.map((item) => ({ item, kind: 'output' as const })),
  ].map(({ item, kind }) => toRunItem(structuredClone(item), kind, lastAgent));
  const invocation = await host.bounded('customOutputExtractor', () =>
    finishAgentTool(callable.tool, scope.runContext, agentToolInput(call, scope), { finalOutput, lastAgent, newItems }),
  );
  const subject = { host, scope, callable, call };
  const json = call.arguments ?? {};
  const inner = invocation.threw ? undefined : builtInOf(turn.capabilities, callable)?.inner;
  const served = await inner?.finish(subject, String(invocation.output));
  const ending = await endingOf(subject, { text: call.argumentsText, value: json, json }, { ...invocation, ...served });
  announceEnding(subject, ending);
  return (draft) => recordEnding(draft, subject, ending);
}
