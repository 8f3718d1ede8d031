import { toSmartString } from '@openai/agents-core/utils';
import { messageOf } from '@app/config';
import type { CallRow } from '@app/store';
import type { Arguments } from '../../graph/arguments.js';
import type { LoopRuntime } from '../../runtime.js';
import type { Invocation } from '../../sdk/invoke-tool.js';
import { cutOff } from '../../state/calls.js';
import { callById } from '../../state/select.js';
import { TimedOut, within } from '../../timeout.js';
import { Superseded, type Turn } from '../turn.js';
import { invokeCall } from './invoke-call.js';
import { announceEnding, endingOf, recordEnding, type ToolSubject } from './tool-ending.js';

const MAX_EVIDENCE_LENGTH = 10_000;

/** A write that we had stopped waiting for has ended after all. Whoever decides its card should know how. */
async function attachEvidence(runtime: LoopRuntime, call: CallRow, late: Promise<Invocation>): Promise<void> {
  const { store, log } = runtime;
  try {
    const invocation = await late;
    const output = invocation.threw
      ? 'The tool threw an error.'
      : toSmartString(invocation.output).slice(0, MAX_EVIDENCE_LENGTH);
    log.warn(
      { sessionId: call.sessionId, callId: call.id, threw: invocation.threw },
      'A call ended after it was given up.',
    );
    const state = await store.journal.load(call.sessionId);
    if (!state) return;
    await runtime.commit(state, (draft) => {
      const card = draft.cards.findLast(({ callId, kind }) => callId === call.id && kind === 'unknown_outcome');
      if (card) card.evidence = { at: draft.now, returned: !invocation.threw, output };
    });
  } catch (error) {
    log.error({ err: error, callId: call.id }, 'The late result of a call could not be stored.');
  }
}

/** A tool that throws may have done its work first. Where that could matter, it is not for the model to try again. */
function throwIsUnknown({ callable, call }: ToolSubject): boolean {
  const { effect } = callable.settings;
  return effect ? effect === 'write' : call.approvalId !== null || Boolean(call.gated?.needsApproval);
}

/** Runs a call that is marked as started, and stores how it ended. */
export async function runTool(turn: Turn, subject: ToolSubject, args: Arguments): Promise<void> {
  const { runtime } = turn;
  const { callable, call } = subject;
  const { tool, settings } = callable;
  const giveUp = (why: string): Promise<void> =>
    turn.commit((draft) => {
      const running = callById(draft, call.id);
      if (running?.status === 'running') cutOff(draft, running, why);
    });

  const aborter = new AbortController();
  const started = performance.now();
  const pending = invokeCall(subject, args, aborter.signal);
  try {
    const timeout = settings.timeout ?? tool.timeoutMs ?? runtime.settings.limits.toolTimeout;
    const invocation = await within(timeout, 'The tool', () => pending);
    if (invocation.threw) {
      const hint = invocation.error ? '' : ' The SDK hides its error: give the tool `errorFunction: null` to see it.';
      const { sessionId, runId, id: callId } = call;
      runtime.log.warn({ sessionId, runId, callId, tool: tool.name }, `A tool threw.${hint}`);
    }
    if (invocation.threw && throwIsUnknown(subject)) {
      return await giveUp(`The tool threw an error${invocation.error ? `: ${messageOf(invocation.error)}` : ''}.`);
    }
    const ms = Math.round(performance.now() - started);
    const ending = { ...(await endingOf(subject, args, invocation)), ms };
    await turn.commit((draft) => recordEnding(draft, subject, ending));
    announceEnding(subject, ending);
  } catch (error) {
    if (error instanceof Superseded) await attachEvidence(runtime, call, pending);
    if (!(error instanceof TimedOut)) throw error;
    aborter.abort(error);
    await giveUp(`${error.message}.`).finally(() => void attachEvidence(runtime, call, pending));
  }
}
