import type { StepRequest, Workflow } from '@app/config';
import { type Draft, newId, type RunRow, type WorkflowProgress } from '@app/store';
import { unlessStray } from '../../base/stray-errors.js';
import { nextMoveOf } from '../../features/workflows/next-move.js';
import { recordOf } from '../../features/workflows/record.js';
import { withWireIds } from '../../models/input/call-ids.js';
import type { AgentContext } from '../../runtime/callback-context.js';
import { assistantItem, callItem } from '../../sdk/items.js';
import { latestRequestIn } from '../../state/notice-items.js';
import { completeRun, RunFailure } from '../../state/runs.js';
import { isMain, openRun } from '../../state/select.js';
import { endWorkflow } from '../../state/workflow-endings.js';
import { beginWorkflow, progressOn } from '../../state/workflow-progress.js';
import type { JobLease } from '../job-lease.js';
import { deliverAnswer } from './deliver-answer.js';
import { readReply } from './read-reply.js';
import { appendReply } from './store-proposals.js';

/** A workflow calls no model, so `maxSteps` cannot end one that loops. */
const MAX_STEPS = 1000;

function commitTo(lease: JobLease, seen: RunRow, change: (draft: Draft, run: RunRow) => void): Promise<void> {
  return lease.commit((draft) => {
    const run = openRun(draft, seen.id);
    if (run) change(draft, run);
  });
}

async function begin(lease: JobLease, seen: RunRow, { version }: Workflow): Promise<void> {
  const entries = await lease.transcript.entries(lease.state, seen.thread);
  const start = { message: latestRequestIn(entries), input: {} };
  const entry = lease.runtime.graph.entryOf(lease.state.session);
  // With no handoff behind it, as after an operator's release, it would otherwise run again for every message.
  const from = isMain(seen) && seen.agent !== entry.name ? entry.name : null;
  await commitTo(lease, seen, (draft, run) => {
    // Only a customer's message starts it: not a signal, nor the late outcome of one that has ended.
    if (isMain(run) && run.messageId === null) completeRun(draft, run);
    else beginWorkflow(draft, { thread: run.thread, workflow: run.agent, version, from, start });
  });
}

async function propose(
  lease: JobLease,
  seen: RunRow,
  agentContext: AgentContext,
  progress: WorkflowProgress,
  steps: StepRequest[],
): Promise<void> {
  const { graph, settings } = lease.runtime;
  const { agent, runConfig } = agentContext;
  if (progress.rounds.flat().length + steps.length > MAX_STEPS)
    throw new RunFailure('max_steps', `The workflow ${agent.name} asked for more than ${MAX_STEPS} steps.`);
  const enabled = await lease.callbacks.bounded('Listing the tools', () => graph.enabled(agent, runConfig.runContext));
  lease.enabledTools.set(seen.id, enabled);
  const items = withWireIds(
    steps.map((request) => callItem('', request.step, request.arguments)),
    [],
  );
  const reply = readReply(items, { run: seen, agent, enabled, graph });
  if (reply.proposals.length < steps.length)
    throw new RunFailure('internal', `The workflow ${agent.name} asked for two handoffs at once.`);
  await commitTo(lease, seen, (draft, run) => {
    const round = reply.proposals.map(({ call }, index) => ({ callId: call.id, digest: steps[index]?.digest ?? '' }));
    progressOn(draft, run.thread)?.rounds.push(round);
    // Code that repeats a step means to.
    appendReply(draft, run, agent, reply, { ...settings.limits, maxRepeats: Infinity });
  });
}

/** In the place of a model call: the workflow's code says which steps come next, and they go to the gate as calls. */
export async function advanceWorkflow(
  lease: JobLease,
  run: RunRow,
  agentContext: AgentContext,
  workflow: Workflow,
): Promise<void> {
  const { graph, store } = lease.runtime;
  const progress = progressOn(lease.state, run.thread);
  if (!progress) return begin(lease, run, workflow);
  const say = (text: string, onEnd?: (draft: Draft) => void): Promise<void> => {
    const items = text ? [assistantItem(text)] : [];
    return deliverAnswer(lease, run, agentContext, { text, source: text, items, messageId: newId('msg'), onEnd });
  };

  const record = await recordOf(store.calls, run.sessionId, progress);
  const move = await unlessStray('The workflow', () => nextMoveOf(graph, record));
  switch (move.type) {
    case 'steps':
      return propose(lease, run, agentContext, progress, move.steps);
    case 'waiting':
      return run.messageId ? say(workflow.messages.waiting) : commitTo(lease, run, completeRun);
    case 'answer':
      return say(move.text, (draft) => endWorkflow(draft, run.thread, 'done'));
    case 'refused':
      return say(workflow.messages.refused, (draft) => endWorkflow(draft, run.thread, 'refused'));
    case 'changed':
      throw new RunFailure('internal', `The workflow ${run.agent} has changed, or is not pure. ${move.problem}`);
    case 'failed':
      throw new RunFailure('internal', `The workflow ${run.agent} failed. ${move.problem}`);
  }
}
