import { messageOf } from '@app/config';
import type { CallRow, Draft } from '@app/store';
import type { Arguments } from '../../agents/arguments.js';
import type { McpLink } from '../../agents/mcp/link.js';
import { delivering } from '../../agents/mcp/send.js';
import { onBehalfOf, StrayError, tracedSignal } from '../../base/stray-errors.js';
import { TimedOut, unlessAborted, within } from '../../base/timeout.js';
import { builtInOf } from '../../runtime/capability.js';
import type { ToolAttempt } from '../../runtime/effects.js';
import type { ResolvedToolCall } from '../../runtime/resolved-call.js';
import type { LoopRuntime } from '../../runtime/runtime.js';
import { toSmartString } from '../../sdk/internals.js';
import { type Invocation, invokeTool } from '../../sdk/invoke-tool.js';
import { callItem } from '../../sdk/items.js';
import { attachEvidence, cutOff } from '../../state/calls.js';
import { defer } from '../../state/deferrals.js';
import { type Outage, takeBack } from '../../state/outages.js';
import { callById } from '../../state/select.js';
import { Interrupted, type JobLease, Superseded } from '../job-lease.js';
import { announceEnding, endingOf, recordEnding } from './tool-ending.js';

interface Errand {
  lease: JobLease;
  resolved: ResolvedToolCall;
  args: Arguments;
  /** Aborted when nobody wants the result any more. */
  stop: AbortSignal | undefined;
}

async function noteLateEnding(runtime: LoopRuntime, call: CallRow, late: Promise<Invocation>): Promise<void> {
  const { store, log } = runtime;
  try {
    const invocation = await late;
    const output = invocation.threw ? 'The tool threw an error.' : toSmartString(invocation.output);
    // What `execute` returns is not how a deferred call ended, and what it throws counts for less than a result.
    if (call.deferral && !invocation.threw) return;
    log.warn(
      { sessionId: call.sessionId, callId: call.id, threw: invocation.threw },
      'A call ended after it was given up.',
    );
    const state = await store.journal.load(call.sessionId);
    if (!state) return;
    await runtime.commit(state, (draft) => {
      if (!callById(draft, call.id)?.deferral?.taken) attachEvidence(draft, call.id, !invocation.threw, output);
    });
  } catch (error) {
    log.error({ err: error, callId: call.id }, 'The late result of a call could not be stored.');
  }
}

/** A tool that throws may have done its work first. Where that could matter, it is not for the model to try again. */
function throwIsUnknown({ callable, call }: ResolvedToolCall): boolean {
  const { effect } = callable.settings;
  return effect ? effect === 'write' : call.approvalId !== null || Boolean(call.gated?.needsApproval);
}

function whileRunning(lease: JobLease, { id }: CallRow, change: (draft: Draft, call: CallRow) => void): Promise<void> {
  return lease.commit((draft) => {
    const call = callById(draft, id);
    if (call?.status === 'running') change(draft, call);
  });
}

function giveUp({ lease, resolved }: Errand, why: string): Promise<void> {
  return whileRunning(lease, resolved.call, (draft, call) => cutOff(draft, call, why));
}

async function storeEnding(errand: Errand, attempt: ToolAttempt, ms: number): Promise<void> {
  const { lease, resolved, args, stop } = errand;
  if (attempt.threw) {
    const { sessionId, runId, id: callId, tool } = resolved.call;
    const hint = attempt.error ? '' : ' The SDK hides its error: give the tool `errorFunction: null` to see it.';
    lease.runtime.log.warn({ sessionId, runId, callId, tool }, `A tool threw.${hint}`);
    const cause = attempt.error ? `: ${messageOf(attempt.error)}` : '';
    if (attempt.isCutOff) return giveUp(errand, `Its MCP server did not answer${cause}.`);
    if (throwIsUnknown(resolved)) return giveUp(errand, `The tool threw an error${cause}.`);
  } else if (resolved.call.deferral)
    return whileRunning(lease, resolved.call, (draft, call) => defer(draft, call, attempt.output));
  const ending = { ...(await unlessAborted(stop, () => endingOf(resolved, args, attempt))), ms };
  await whileRunning(lease, resolved.call, (draft, call) =>
    call.deferral?.result ? defer(draft, call, undefined) : recordEnding(draft, resolved, ending),
  );
  if (callById(lease.state, resolved.call.id)?.status !== 'deferred') announceEnding(resolved, ending);
}

/** The one place where a tool's code is entered. */
function invokeCall({ lease, resolved, args }: Errand, signal: AbortSignal): Promise<ToolAttempt> {
  const { callbacks, callable, runConfig, call } = resolved;
  const builtIn = builtInOf(lease.capabilities, callable);
  const input = { toolCall: callItem(call.id, callable.name, args.text), prepared: args.prepared, signal };
  const invoke = (): Promise<Invocation> => invokeTool(callable.tool, runConfig.runContext, input);
  const run = async (): Promise<ToolAttempt> => {
    if (builtIn?.serve) return { threw: false, ...(await builtIn.serve(resolved, args.json)) };
    return callable.mcp ? delivering(invoke) : invoke();
  };
  return builtIn?.isLocal ? run() : callbacks.runtime.effects.callTool(resolved, run);
}

/** Enters the tool once. Stores how that ended, unless it returns why an MCP server did not take the call. */
async function enter(errand: Errand): Promise<string | undefined> {
  const { lease, resolved, stop } = errand;
  const { runtime } = lease;
  const { callable, call } = resolved;
  stop?.throwIfAborted();
  const aborter = new AbortController();
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  let pending: Promise<ToolAttempt> | undefined;
  const invoke = (): Promise<ToolAttempt> => (pending ??= invokeCall(errand, tracedSignal(aborter.signal, stop)));
  try {
    const timeout = callable.settings.timeout ?? callable.tool.timeoutMs ?? runtime.settings.limits.toolTimeout;
    const attempt = await onBehalfOf({ sessionId: call.sessionId, callId: call.id }, () =>
      within(timeout, 'The tool', () => unlessAborted(stop, invoke)),
    );
    if (attempt.unsent) return attempt.unsent;
    await storeEnding(errand, attempt, elapsed());
  } catch (error) {
    if (!pending) throw error;
    const late = pending;
    if (error instanceof Superseded && !stop) await noteLateEnding(runtime, call, late);
    if (!(error instanceof TimedOut || error instanceof StrayError)) throw error;
    aborter.abort(error);
    // The tool has not ended, so a write may yet take effect.
    const ended =
      error instanceof TimedOut || call.effect === 'write'
        ? giveUp(errand, error instanceof TimedOut ? `${error.message}.` : `The tool threw an error: ${error.message}.`)
        : storeEnding(errand, { threw: true, error }, elapsed());
    await ended.finally(() => void noteLateEnding(runtime, call, late));
  }
  return undefined;
}

/**
 * The server is asked for its tools first, so that a dead process or a lost session fails a request which is safe to
 * repeat. A call that is known not to have been taken all the same is sent once more.
 */
async function sendTo(link: McpLink, errand: Errand, isFirst = true): Promise<Outage | undefined> {
  const outage = await unlessAborted(errand.stop, () => link.outage());
  if (outage) return outage;
  if (errand.lease.job.lost.aborted) throw new Superseded();
  const problem = await enter(errand);
  if (!problem) return undefined;
  return isFirst ? sendTo(link, errand, false) : { server: link.name, problem };
}

/** Runs a call that is marked as started, and stores how it ended. */
export async function runTool(lease: JobLease, resolved: ResolvedToolCall, args: Arguments): Promise<void> {
  const { callable, call } = resolved;
  // Only a read may be left half done.
  const stop = call.effect === 'read' ? lease.aborterOf(call.id).signal : undefined;
  const errand = { lease, resolved, args, stop };
  const link = lease.runtime.effects.serverOf(callable);
  try {
    if (link) {
      const outage = await sendTo(link, errand);
      if (outage) await whileRunning(lease, call, (draft, running) => takeBack(draft, running, outage));
    } else await enter(errand);
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    // A stop has settled the call already, and this commit learns of it.
    await giveUp(errand, 'Its worker lost the session.');
  }
}
