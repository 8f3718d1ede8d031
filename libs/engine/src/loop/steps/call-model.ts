import { workflowOf } from '@app/config';
import type { RunRow } from '@app/store';
import type { Offer } from '../../agents/graph.js';
import { withdrawToolFor } from './withdraw-tool.js';
import { traced } from '../../base/stray-errors.js';
import { recordFindings } from '../../gate/guardrails/screening.js';
import { outputGuardrailsAt, screenAnswer } from '../../gate/guardrails/stages.js';
import { DeltaStream } from '../../models/deltas.js';
import { NO_ANSWER } from '../../models/input/turns.js';
import { exchangeOf } from '../../models/model-call-log.js';
import { isContextTooLong } from '../../models/overflow.js';
import { noTries } from '../../models/retry.js';
import { withSharedStore } from '../../models/storing.js';
import { checkBudget, outOfTime } from '../../runtime/budget.js';
import type { Place } from '../../runtime/callback-context.js';
import { hasTypedOutput, type Item } from '../../sdk/items.js';
import { RunFailure } from '../../state/runs.js';
import { isMain, lineageOf, openRun } from '../../state/select.js';
import type { Turn } from '../job-lease.js';
import { advanceWorkflow } from './advance-workflow.js';
import { brief } from './briefing.js';
import { compactAfterRefusal, compactIfOverBudget } from './compact-history.js';
import { deliverAnswer } from './deliver-answer.js';
import { placeOf } from './place.js';
import { readReply, type Reply } from './read-reply.js';
import { appendReply } from './store-proposals.js';

async function checkLimits(turn: Turn, run: RunRow, { scope }: Place): Promise<void> {
  const { maxSteps } = turn.runtime.settings.limits;
  const isSpent = lineageOf(turn.state, run).some(({ counters }) => counters.steps >= maxSteps);
  if (isSpent) throw new RunFailure('max_steps', `The run reached maxSteps (${maxSteps} model calls).`);
  if (run.counters.steps >= (scope.maxTurns ?? Infinity))
    throw new RunFailure('max_steps', 'The agent reached its maxTurns.');
  await checkBudget(turn.runtime, turn.state, run, turn.host.charges);
}

/** Text is streamed only if nothing could still stop or change it. */
function mayStream(run: RunRow, place: Place): boolean {
  const { agent, host } = place;
  const hasChecks = Boolean(host.runtime.settings.agents.get(agent.name)?.checks?.length);
  return isMain(run) && !hasTypedOutput(agent) && !hasChecks && outputGuardrailsAt(place, true).length === 0;
}

async function ask(turn: Turn, run: RunRow, place: Place, offer: Offer, deltas: DeltaStream): Promise<Item[]> {
  const { runtime, capabilities, host, state } = turn;
  const { effects } = runtime;
  const { agent, scope } = place;
  const entries = await turn.transcript.entries(state, run.thread);
  let visible = entries;
  for (const capability of capabilities) visible = (await capability.inView?.(place, visible)) ?? visible;
  const history = visible.map(({ item }) => item);
  if (run.announced !== agent.name)
    traced('agent_start', () => agent.emit('agent_start', scope.runContext, agent, history.slice()));
  turn.announced.set(run.id, agent.name);
  const builtInTools = isMain(run) ? withdrawToolFor(agent, runtime.graph.builtInsOf(agent)) : [];
  const taught = await Promise.all(capabilities.map(async (one) => one.instructionsFor?.(host, agent.name)));
  const additions = taught.flatMap((one) => one?.text ?? []);
  const version = taught.find((one) => one?.version)?.version;
  const parts = {
    agent,
    scope,
    offer,
    history,
    builtInTools,
    additions,
    hasUsedTools: run.toolUsers.includes(agent.name),
  };
  const requestFor = await host.bounded('Preparing the request', () => effects.prepareRequest(parts));
  const targets = await effects.targetsFor(agent, scope);

  const aborter = turn.aborterOf(run.id);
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
      tries: run.counters.delay?.tries ?? noTries(),
      callIds: [...turn.transcript.callIds(), ...state.calls.map(({ wireId }) => wireId)],
      listener: mayStream(run, place) ? deltas : undefined,
      onSpent(call) {
        const exchange = { ...exchangeOf(call.request, call.output, entries), historyLength };
        host.charges.push({ spending: call.spending, exchange, runId: run.id, lessons: version });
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
async function storeReply(turn: Turn, seen: RunRow, place: Place, reply: Reply, messageId: string): Promise<void> {
  const { agent } = place;
  const isShown = isMain(seen) && !['', NO_ANSWER].includes(reply.text.trim()) && !hasTypedOutput(agent);
  const screening = isShown
    ? await screenAnswer(place, true, { text: reply.text, items: reply.items.map(({ item }) => item) })
    : undefined;
  await turn.commit((draft) => {
    const run = openRun(draft, seen.id);
    if (!run) return;
    run.announced = agent.name;
    recordFindings(draft, screening?.findings ?? [], { messageId });
    if (screening?.action === 'pass')
      draft.emit('message.assistant', { messageId, text: screening.text, agent: agent.name });
    appendReply(draft, run, agent, reply, turn.runtime.settings.limits);
  });
}

/** Asks the model once, and stores its reply before anything is done about it. A compaction is a step of its own. */
export async function callModel(turn: Turn, run: RunRow): Promise<void> {
  const { runtime, host } = turn;
  turn.replies.delete(run.id);
  const place = await placeOf(turn, run);
  const workflow = workflowOf(place.agent);
  if (workflow) return advanceWorkflow(turn, run, place, workflow);
  const { reply: stored } = run.counters.delay ?? {};
  const kept = stored?.historyLength === turn.state.session.historyLength ? (stored.output as Item[]) : undefined;
  if (!kept) {
    await checkLimits(turn, run, place);
    if (await compactIfOverBudget(turn, run, place)) return;
    await brief(turn, run);
  }
  const offer = await host.bounded('Listing the tools', () => runtime.graph.offer(place.agent, place.scope.runContext));
  turn.offers.set(run.id, offer);

  const deltas = new DeltaStream(runtime.signals, run);
  const output =
    kept ??
    (await ask(turn, run, place, offer, deltas).catch(async (error: unknown) => {
      if (!isContextTooLong(error) || !(await compactAfterRefusal(turn, run, place))) throw error;
    }));
  if (!output) return;
  turn.replies.set(run.id, { historyLength: turn.state.session.historyLength, output });
  const reply = readReply(output, { run, agent: place.agent, offer, graph: runtime.graph });
  const { messageId } = deltas;
  if (reply.proposals.length === 0 && reply.text !== '') {
    return deliverAnswer(turn, run, place, { text: reply.text, source: reply.lastText, items: output, messageId });
  }
  return storeReply(turn, run, place, reply, messageId);
}
