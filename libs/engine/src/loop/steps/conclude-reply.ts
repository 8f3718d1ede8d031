import { type FunctionToolResult, RunToolCallOutputItem } from '@openai/agents';
import { type CallRow, newId, type RunRow } from '@app/store';
import type { Place } from '../../runtime/callback-context.js';
import { subjectOf } from '../../runtime/resolved-call.js';
import { readyForModel, tellingOf } from '../../state/history.js';
import { batchOf, openRun } from '../../state/select.js';
import type { Turn } from '../job-lease.js';
import { deliverAnswer } from './deliver-answer.js';
import { placeOf } from './place.js';

async function resultsOf(turn: Turn, calls: CallRow[]): Promise<FunctionToolResult[]> {
  const results: FunctionToolResult[] = [];
  for (const call of calls) {
    const { callable } = (await subjectOf(turn.host, call, turn.offers.get(call.runId))) ?? {};
    if (callable?.kind !== 'tool') continue;
    const output = call.result?.value ?? call.result?.text;
    const runItem = new RunToolCallOutputItem(tellingOf(call).item, callable.agent, output);
    results.push({ type: 'function_output', tool: callable.tool, output, runItem });
  }
  return results;
}

async function finalOutputOf(turn: Turn, calls: CallRow[], { host, scope, agent }: Place): Promise<string | undefined> {
  const behaviour = agent.toolUseBehavior;
  const builtIns = host.runtime.graph.builtInsOf(agent).map(({ name }) => name);
  // What the gate, a reviewer or a built-in tool said is for the model to read, never for the customer.
  const isOurs = ({ kind, outcome, tool }: CallRow): boolean =>
    kind !== 'tool' || outcome !== 'ok' || builtIns.includes(tool);
  if (behaviour === 'run_llm_again' || calls.some(isOurs)) return undefined;
  if (behaviour === 'stop_on_first_tool') return calls[0]?.result?.text;
  if (typeof behaviour === 'object')
    return calls.find(({ tool }) => behaviour.stopAtToolNames.includes(tool))?.result?.text;
  const results = await resultsOf(turn, calls);
  const verdict = await host.bounded('toolUseBehavior', () => behaviour(scope.runContext, results));
  return verdict.isFinalOutput ? verdict.finalOutput : undefined;
}

/** All calls of a reply have settled. `toolUseBehavior` says whether one of their results is the answer. */
export async function concludeReply(turn: Turn, run: RunRow): Promise<void> {
  const place = await placeOf(turn, run);
  const text = await finalOutputOf(turn, batchOf(turn.state, run), place);
  if (text !== undefined)
    return deliverAnswer(turn, run, place, { text, source: text, items: [], messageId: newId('msg') });
  await turn.commit((draft) => {
    const open = openRun(draft, run.id);
    if (open) readyForModel(draft, open);
  });
}
