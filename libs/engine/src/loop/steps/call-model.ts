import { workflowOf } from '@app/config';
import type { RunRow } from '@app/store';
import type { EnabledTools } from '../../agents/graph.js';
import { traced } from '../../base/stray-errors.js';
import { recordTrips } from '../../gate/guardrails/screening.js';
import { outputGuardrailsAt, screenAnswer } from '../../gate/guardrails/stages.js';
import { DeltaStream } from '../../models/deltas.js';
import { NO_ANSWER } from '../../models/input/turns.js';
import { recordOfModelCall } from '../../models/model-call-log.js';
import { isContextTooLong } from '../../models/overflow.js';
import { noTries } from '../../models/retry.js';
import { withSharedStore } from '../../models/storing.js';
import { checkBudget, outOfTime } from '../../runtime/budget.js';
import type { AgentContext } from '../../runtime/callback-context.js';
import { hasTypedOutput, type Item } from '../../sdk/items.js';
import { filesNamedBy } from '../../state/file-parts.js';
import { RunFailure } from '../../state/runs.js';
import { isMain, lineageOf, openRun } from '../../state/select.js';
import type { JobLease } from '../job-lease.js';
import { advanceWorkflow } from './advance-workflow.js';
import { agentContextOf } from './agent-context.js';
import { brief } from './briefing.js';
import { compactAfterRefusal, compactIfOverBudget } from './compact-history.js';
import { deliverAnswer } from './deliver-answer.js';
import { readReply, type Reply } from './read-reply.js';
import { sourcesFor } from './sources.js';
import { appendReply } from './store-proposals.js';
import { withdrawToolFor } from './withdraw-tool.js';

async function checkLimits(lease: JobLease, run: RunRow, { runConfig }: AgentContext): Promise<void> {
  const { maxSteps } = lease.runtime.settings.limits;
  const isSpent = lineageOf(lease.state, run).some(({ counters }) => counters.steps >= maxSteps);
  if (isSpent) throw new RunFailure('max_steps', `The run reached maxSteps (${maxSteps} model calls).`);
  if (run.counters.steps >= (runConfig.maxTurns ?? Infinity))
    throw new RunFailure('max_steps', 'The agent reached its maxTurns.');
  await checkBudget(lease.runtime, lease.state, run, lease.callbacks.charges);
}

/** Text is streamed only if nothing could still stop or change it. */
function mayStream(run: RunRow, agentContext: AgentContext): boolean {
  const { agent, callbacks } = agentContext;
  const hasChecks = Boolean(callbacks.runtime.settings.agents.get(agent.name)?.checks?.length);
  return isMain(run) && !hasTypedOutput(agent) && !hasChecks && outputGuardrailsAt(agentContext, true).length === 0;
}

async function ask(
  lease: JobLease,
  run: RunRow,
  agentContext: AgentContext,
  enabled: EnabledTools,
  deltas: DeltaStream,
  isCramped = false,
): Promise<Item[]> {
  const { runtime, capabilities, callbacks, state } = lease;
  const { effects } = runtime;
  const { agent, runConfig } = agentContext;
  const entries = await lease.transcript.entries(state, run.thread);
  let visible = entries;
  for (const capability of capabilities) visible = (await capability.inView?.(agentContext, visible)) ?? visible;
  const history = visible.map(({ item }) => item);
  if (run.announced !== agent.name && !isCramped)
    traced('agent_start', () => agent.emit('agent_start', runConfig.runContext, agent, history.slice()));
  lease.announced.set(run.id, agent.name);
  const builtInTools = isMain(run) ? withdrawToolFor(agent, runtime.graph.builtInsOf(agent)) : [];
  const taught = await Promise.all(capabilities.map(async (one) => one.instructionsFor?.(callbacks, agent.name)));
  const additions = taught.flatMap((one) => one?.text ?? []);
  const version = taught.find((one) => one?.version)?.version;
  const parts = {
    agent,
    runConfig,
    enabled,
    history,
    builtInTools,
    additions,
    hasUsedTools: run.toolUsers.includes(agent.name),
  };
  const requestFor = await callbacks.bounded('Preparing the request', () => effects.prepareRequest(parts));
  const targets = await effects.targetsFor(agent, runConfig);

  const aborter = lease.aborterOf(run.id);
  const { maxActiveTime } = runtime.settings.limits;
  const used = Math.max(...lineageOf(state, run).map(({ counters }) => counters.activeMs));
  const deadline = maxActiveTime
    ? setTimeout(() => aborter.abort(outOfTime(maxActiveTime)), maxActiveTime - used)
    : undefined;
  try {
    const historyLength = isMain(run) ? state.session.historyLength : undefined;
    const { output } = await effects.askModel({
      agent: agent.name,
      targets,
      requestFor: isMain(run) ? requestFor : (target) => withSharedStore(requestFor(target), runtime),
      signal: aborter.signal,
      patience: 0,
      files: { read: lease.readFile, isCramped },
      conversation: `${run.sessionId} ${run.thread}`,
      tries: run.counters.delay?.tries ?? noTries(),
      callIds: [...lease.transcript.callIds(), ...state.calls.map(({ wireId }) => wireId)],
      listener: mayStream(run, agentContext) ? deltas : undefined,
      onSpent(call) {
        const modelCall = { ...recordOfModelCall(call.request, call.output, entries), historyLength };
        callbacks.charges.push({ spending: call.spending, modelCall, runId: run.id, lessons: version });
      },
    });
    deltas.flush();
    return output;
  } finally {
    clearTimeout(deadline);
    deltas.close();
  }
}

/** Text beside a call is shown only if it passes the output guardrails. The calls go on either way. */
async function storeReply(
  lease: JobLease,
  seen: RunRow,
  agentContext: AgentContext,
  reply: Reply,
  messageId: string,
): Promise<void> {
  const { agent } = agentContext;
  const isShown = isMain(seen) && !['', NO_ANSWER].includes(reply.text.trim()) && !hasTypedOutput(agent);
  const items = reply.items.map(({ item }) => item);
  const screening = isShown ? await screenAnswer(agentContext, true, { text: reply.text, items }) : undefined;
  const sources = await sourcesFor(agentContext, screening, items);
  await lease.commit((draft) => {
    const run = openRun(draft, seen.id);
    if (!run) return;
    run.announced = agent.name;
    recordTrips(draft, screening?.trips ?? [], { messageId });
    if (screening?.action === 'pass')
      draft.emit('message.assistant', { messageId, text: screening.text, agent: agent.name, sources });
    appendReply(draft, run, agent, reply, lease.runtime.settings.limits);
  });
}

/** Asks the model once, and stores its reply before anything is done about it. A compaction is a step of its own. */
export async function callModel(lease: JobLease, run: RunRow): Promise<void> {
  const { runtime, callbacks } = lease;
  lease.replies.delete(run.id);
  const agentContext = await agentContextOf(lease, run);
  const workflow = workflowOf(agentContext.agent);
  if (workflow) return advanceWorkflow(lease, run, agentContext, workflow);
  const { reply: stored } = run.counters.delay ?? {};
  const kept = stored?.historyLength === lease.state.session.historyLength ? (stored.output as Item[]) : undefined;
  if (!kept) {
    await checkLimits(lease, run, agentContext);
    if (await compactIfOverBudget(lease, run, agentContext)) return;
    await brief(lease, run);
  }
  const enabled = await callbacks.bounded('Listing the tools', () =>
    runtime.graph.enabled(agentContext.agent, agentContext.runConfig.runContext),
  );
  lease.enabledTools.set(run.id, enabled);

  const deltas = new DeltaStream(runtime.signals, run);
  const output =
    kept ??
    (await ask(lease, run, agentContext, enabled, deltas).catch(async (error: unknown) => {
      if (!isContextTooLong(error)) throw error;
      if (await compactAfterRefusal(lease, run, agentContext)) return undefined;
      const entries = await lease.transcript.entries(lease.state, run.thread);
      if (entries.every(({ item }) => filesNamedBy(item).length === 0)) throw error;
      return ask(lease, run, agentContext, enabled, deltas, true);
    }));
  if (!output) return;
  lease.replies.set(run.id, { historyLength: lease.state.session.historyLength, output });
  const reply = readReply(output, { run, agent: agentContext.agent, enabled, graph: runtime.graph });
  const { messageId } = deltas;
  if (reply.proposals.length === 0 && reply.text !== '') {
    return deliverAnswer(lease, run, agentContext, {
      text: reply.text,
      source: reply.lastText,
      items: output,
      messageId,
    });
  }
  return storeReply(lease, run, agentContext, reply, messageId);
}
