import { type FunctionToolResult, RunToolCallOutputItem } from '@openai/agents';
import { type CallRow, newId, type RunRow } from '@app/store';
import type { AgentContext } from '../../runtime/callback-context.js';
import { resolveCall } from '../../runtime/resolved-call.js';
import { readyForModel, tellingOf } from '../../state/history.js';
import { batchOf, openRun } from '../../state/select.js';
import type { JobLease } from '../job-lease.js';
import { deliverAnswer } from './deliver-answer.js';
import { agentContextOf } from './agent-context.js';

async function resultsOf(lease: JobLease, calls: CallRow[]): Promise<FunctionToolResult[]> {
  const results: FunctionToolResult[] = [];
  for (const call of calls) {
    const { callable } = (await resolveCall(lease.callbacks, call, lease.enabledTools.get(call.runId))) ?? {};
    if (callable?.kind !== 'tool') continue;
    const output = call.result?.value ?? call.result?.text;
    const runItem = new RunToolCallOutputItem(tellingOf(call).item, callable.agent, output);
    results.push({ type: 'function_output', tool: callable.tool, output, runItem });
  }
  return results;
}

async function finalOutputOf(
  lease: JobLease,
  calls: CallRow[],
  { callbacks, runConfig, agent }: AgentContext,
): Promise<string | undefined> {
  const behaviour = agent.toolUseBehavior;
  const builtIns = callbacks.runtime.graph.builtInsOf(agent).map(({ name }) => name);
  // What the gate, a reviewer or a built-in tool said is for the model to read, never for the customer.
  const isOurs = ({ kind, outcome, tool }: CallRow): boolean =>
    kind !== 'tool' || outcome !== 'ok' || builtIns.includes(tool);
  if (behaviour === 'run_llm_again' || calls.some(isOurs)) return undefined;
  if (behaviour === 'stop_on_first_tool') return calls[0]?.result?.text;
  if (typeof behaviour === 'object')
    return calls.find(({ tool }) => behaviour.stopAtToolNames.includes(tool))?.result?.text;
  const results = await resultsOf(lease, calls);
  const verdict = await callbacks.bounded('toolUseBehavior', () => behaviour(runConfig.runContext, results));
  return verdict.isFinalOutput ? verdict.finalOutput : undefined;
}

/** All calls of a reply have settled. `toolUseBehavior` says whether one of their results is the answer. */
export async function concludeReply(lease: JobLease, run: RunRow): Promise<void> {
  const agentContext = await agentContextOf(lease, run);
  const text = await finalOutputOf(lease, batchOf(lease.state, run), agentContext);
  if (text !== undefined)
    return deliverAnswer(lease, run, agentContext, { text, source: text, items: [], messageId: newId('msg') });
  await lease.commit((draft) => {
    const open = openRun(draft, run.id);
    if (open) readyForModel(draft, open);
  });
}
