import { type CompiledConfig, type Capability, type Item, callById, CAPABILITIES } from '@app/engine';
import {
  castVote,
  CallbackContext,
  lessons,
  lessonsText,
  openApprovals,
  rejectCall,
  resolveApproval,
} from '@app/engine';
import { type Runtime, skipCall, startMainRun, storeMessage } from '@app/engine';
import type { Call, JsonObject, Line, Outcome, Snapshot, Usage } from '@app/protocol';
import { asText } from '@app/protocol';
import { type ApprovalRow, type Draft, MAIN_THREAD, newId } from '@app/store';
import { DryRunEffects, type KnownResult, type Stubs, type Variation } from './effects.js';
import { linesOf, type Placed } from './lines.js';
import { Meter } from './meter.js';
import { NOBODY, type Origin, runtimeInMemory, work } from './in-memory.js';
import type { MemoryStore } from './memory-store.js';

export interface Script extends Origin {
  state?: JsonObject;
  plan?: Snapshot['plan'];
  history: Item[];
  /** Sent one after another. With none, the agent goes on from the history. */
  messages: string[];
  /** Sent while the first approval is open. */
  whilePaused?: string;
  /** `isFinal` is false when an approval is being decided, and the same call may yet be asked about again. */
  resultOf(call: Call, isFinal: boolean): KnownResult | undefined;
}

export interface DryRunResult {
  lines: Line[];
  agent: string;
  usage: Usage;
  /** The call at which it ended for want of a result. */
  divergedAt?: Call;
  /** Why a model did not answer. If it is set, the lines say nothing of how the agents behave. */
  outage?: string;
}

const MAX_APPROVALS_PER_CALL = 5;

export const NOT_RUN: readonly Outcome[] = ['rejected', 'denied', 'answered', 'expired', 'withdrawn'];

/** As the record says the call was decided; or else as a reviewer who approves everything would. */
function decide(draft: Draft, approval: ApprovalRow, resultOf: Script['resultOf']): void {
  const call = callById(draft, approval.callId);
  const known = call?.status === 'pending' ? resultOf(call, false) : undefined;
  if (call && known && NOT_RUN.includes(known.outcome)) {
    resolveApproval(draft, approval, 'rejected');
    const text = asText(known.output);
    return known.outcome === 'rejected'
      ? rejectCall(draft, call, text)
      : skipCall(draft, call, known.outcome, text, known.output);
  }
  // Approving cannot be the answer to an approval that keeps going stale, or the dry run would never end.
  const keepsReturning =
    call && draft.approvals.filter(({ callId }) => callId === approval.callId).length > MAX_APPROVALS_PER_CALL;
  const decision = approval.kind === 'unknown_outcome' ? 'mark_failed' : keepsReturning ? 'reject' : 'approve';
  while (approval.status === 'pending') castVote(draft, approval, NOBODY, { decision, digest: approval.digest });
}

function setUp(draft: Draft, { state = {}, plan, history, messages }: Script): void {
  draft.session.state = state;
  if (plan) {
    const steps = plan.steps.map((step) => ({ ...step, check: null }));
    draft.session.plans = [{ ...plan, steps, movedAt: draft.now, stoppedIn: null }];
  }
  for (const item of history)
    draft.append({ thread: MAIN_THREAD, runId: null, kind: 'input', content: item as JsonObject });
  if (messages.length === 0) startMainRun(draft);
}

function scratchRuntime(
  compiled: CompiledConfig,
  origin: Origin,
  variation: Variation,
  stubs: Stubs,
  meter: Meter,
): Runtime<MemoryStore> {
  return runtimeInMemory(compiled, origin, new DryRunEffects(compiled, variation, stubs, meter));
}

/** The agents get the lessons that are being tried, and not those that are stored. */
function capabilitiesFor(variation: Variation): Capability[] {
  const tried: Capability = {
    instructionsFor: async (_callbacks, agent) => ({ text: lessonsText(variation.lessons?.get(agent) ?? []) }),
  };
  return CAPABILITIES.map((capability) => (capability === lessons ? tried : capability));
}

/** Says where a call's result came from, so that nobody takes it for one that ran. */
function withOrigin({ line, callId = '' }: Placed, replays: Map<string, KnownResult>): Line {
  if (line.type !== 'call') return line;
  const { editedTo } = replays.get(callId) ?? {};
  return { ...line, replayed: replays.has(callId), ...(editedTo && { editedTo }) };
}

/**
 * Plays a conversation through the real loop, gate and models, on a store of its own and with no real tool. Rejects if
 * `within` says that the work must stop.
 */
export async function dryRun(
  compiled: CompiledConfig,
  script: Script,
  variation: Variation,
  within?: Meter,
): Promise<DryRunResult> {
  const meter = new Meter({ within });
  const over = new AbortController();
  let divergence: { call: Call; events: number } | undefined;
  let outage: string | undefined;
  const replays = new Map<string, KnownResult>();
  const resultOf: Script['resultOf'] = (call, isFinal) => {
    const known = script.resultOf(call, isFinal);
    if (known && (isFinal || NOT_RUN.includes(known.outcome))) replays.set(call.id, known);
    return known;
  };
  const stubs: Stubs = {
    resultOf: (call) => resultOf(call, true),
    unanswered: (cause) => (outage ??= cause),
    diverge(call) {
      divergence ??= { call, events: store.log.length };
      over.abort();
    },
  };
  const runtime = scratchRuntime(compiled, script, variation, stubs, meter);
  const store: MemoryStore = runtime.store;
  const stop = (): void => over.abort();
  meter.signal?.addEventListener('abort', stop);

  try {
    await runtime.commit(store.state, (draft) => setUp(draft, script));
    const [unsent, whilePaused] = [[...script.messages], script.whilePaused ? [script.whilePaused] : []];
    while (!over.signal.aborted) {
      const [approval] = openApprovals(store.state);
      const text = store.state.session.jobId ? undefined : (approval ? whilePaused : unsent).shift();
      if (store.state.session.jobId) await work(runtime, capabilitiesFor(variation), over.signal);
      else if (text) await runtime.commit(store.state, (draft) => storeMessage(draft, newId('msg'), { text }));
      else if (approval)
        await runtime.commit(store.state, (draft) =>
          openApprovals(draft).forEach((one) => decide(draft, one, resultOf)),
        );
      else break;
    }
  } finally {
    meter.signal?.removeEventListener('abort', stop);
  }
  meter.check();
  const lines = linesOf(store.log.slice(0, divergence?.events), [...store.ledger.values()]).map((placed) =>
    withOrigin(placed, replays),
  );
  return { lines, agent: store.state.session.agent, usage: meter.usage, divergedAt: divergence?.call, outage };
}

/** Lets `work` call the SDK's `run()` on agents without tools, at the config's provider and on a meter. */
export async function consult<Result>(
  compiled: CompiledConfig,
  meter: Meter,
  work: () => Promise<Result>,
): Promise<Result> {
  meter.check();
  const stubs = { resultOf: () => undefined, diverge: () => undefined, unanswered: () => undefined };
  const runtime = scratchRuntime(compiled, {}, {}, stubs, meter);
  return new CallbackContext(runtime, () => runtime.store.state).enclose(work);
}
