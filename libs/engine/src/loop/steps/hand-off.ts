import { getTransferMessage, ModelBehaviorError } from '@openai/agents';
import { workflowOf } from '@app/config';
import type { CallRow, Draft } from '@app/store';
import type { ResolvedCall } from '../../runtime/resolved-call.js';
import type { Arguments } from '../../agents/arguments.js';
import type { CallableHandoff } from '../../agents/callable.js';
import type { Item } from '../../sdk/items.js';
import { settleCall, skipCall } from '../../state/calls.js';
import { closeReply, readyForModel, tellingOf } from '../../state/history.js';
import { latestRequestIn } from '../../state/notice-items.js';
import { activate, completeRun } from '../../state/runs.js';
import { batchOf, callById, isMain, mainRun, openRun } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import { appendView, type Entry } from '../../state/transcript.js';
import { traced } from '../../base/stray-errors.js';
import { endWorkflow } from '../../state/workflow-endings.js';
import { beginWorkflow, progressOn } from '../../state/workflow-progress.js';
import type { JobLease } from '../job-lease.js';
import { filteredView } from './filter-history.js';

/** What the customer said while the handoff waited for its decision was not part of that decision. */
async function requestBehind({ runtime }: JobLease, call: CallRow, entries: Entry[]): Promise<string> {
  const upToCall = (all: Pick<Entry, 'item' | 'runId'>[]): typeof all | undefined => {
    const at = all.findIndex(
      ({ item, runId }) => runId === call.runId && item.type === 'function_call' && item.callId === call.wireId,
    );
    return at < 0 ? undefined : all.slice(0, at);
  };
  const inView = upToCall(entries);
  if (inView) return latestRequestIn(inView);
  // A summary has taken its place since.
  const rows = (await runtime.store.journal.history(call.sessionId, 0)).filter(({ kind }) => kind !== 'view');
  const inRun = rows
    .filter(({ runId }) => runId === call.runId)
    .map(({ content, runId }) => ({ item: content as Item, runId }));
  return latestRequestIn(upToCall(inRun) ?? []);
}

/** Runs `onHandoff` and the input filter, then stores the new agent and its view of the history together. */
export async function handOff(
  lease: JobLease,
  resolved: ResolvedCall & { callable: CallableHandoff },
  args: Arguments,
): Promise<void> {
  const { callbacks, runConfig, callable, call: seen } = resolved;
  const { agent: from, handoff } = callable;
  const activeBefore = lease.state.session.agent;
  const commit = (change: (draft: Draft, call: CallRow) => void): Promise<void> =>
    lease.commit((draft) => {
      const call = callById(draft, seen.id);
      if (call?.status !== 'running') return;
      const isOvertaken = call.told !== seen.told || draft.session.operator || draft.session.agent !== activeBefore;
      if (isOvertaken) skipCall(draft, call, 'cancelled', notices.cancelled);
      else change(draft, call);
    });

  let to = handoff.agent;
  try {
    to = await callbacks.bounded('onHandoff', () => handoff.onInvokeHandoff(runConfig.runContext, args.text));
  } catch (error) {
    if (!(error instanceof ModelBehaviorError)) throw error;
    return commit((draft, call) =>
      skipCall(draft, call, 'invalid', notices.invalid('the arguments do not fit the handoff.')),
    );
  }
  if (to.name !== callable.target)
    throw new Error(`The handoff to ${callable.target} chose ${to.name}, which the gate did not see.`);
  traced('agent_handoff', () => from.emit('agent_handoff', runConfig.runContext, to));

  const result = { text: getTransferMessage(to) };
  // Approved after its reply was closed: its result comes as a late outcome, in whatever run is open by now.
  const isLate = seen.told === 'provisional';
  const current = isLate ? mainRun(lease.state) : openRun(lease.state, seen.runId);
  const batch = current && !isLate ? batchOf(lease.state, current) : [];
  // As in the SDK, the handoff's result comes after those of the tools.
  const tellings = [
    ...batch.filter(({ id }) => id !== seen.id),
    ...(isLate ? [] : [{ ...seen, status: 'settled' as const, result }]),
  ].map(tellingOf);
  const filter = handoff.inputFilter ?? runConfig.handoffInputFilter;
  const workflow = workflowOf(to);
  const entries = filter || workflow ? await lease.transcript.entries(lease.state, seen.thread) : [];
  const request = workflow ? await requestBehind(lease, seen, entries) : '';
  const view =
    filter && filteredView(filter, { entries, tellings, run: current, from, to, runContext: runConfig.runContext });

  await commit((draft, call) => {
    const run = isLate ? mainRun(draft) : openRun(draft, call.runId);
    settleCall(draft, call, 'ok', result);
    if (run && !isLate) closeReply(draft, run, tellings);
    if (view) appendView(draft, call.thread, run?.id ?? null, view);
    const origin = progressOn(draft, call.thread)?.from ?? from.name;
    endWorkflow(draft, call.thread, 'handed_off');
    if (!run || isMain(run)) {
      draft.emit('handoff', { from: from.name, to: to.name, callId: call.id });
      activate(draft, to.name);
    } else Object.assign(run, { agent: to.name, announced: null });
    if (workflow) {
      const start = { message: request, input: args.json };
      beginWorkflow(draft, { thread: call.thread, workflow: to.name, version: workflow.version, from: origin, start });
    }
    if (!run) return;
    run.counters.handoffs += 1;
    // It went ahead of calls that still wait, because there is news. A new run answers that.
    if (tellings.some(({ isOutcome }) => !isOutcome)) completeRun(draft, run);
    else if (run.phase !== 'input') readyForModel(draft, run);
  });
}
