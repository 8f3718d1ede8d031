import type { protocol } from '@openai/agents';
import type { JsonObject } from '@app/protocol';
import { type CallRow, type Draft, type ItemKind, MAIN_THREAD, type RunRow } from '@app/store';
import type { Item } from '../sdk/items.js';
import { noticeItem } from './notice-items.js';
import { batchOf, callById, isMain, lateOutcomes, mainRun } from './select.js';
import { statusNoticeOf } from './notices.js';
import { noteHeard, tookEffect } from './writes.js';

export function appendItem(draft: Draft, run: RunRow, kind: ItemKind, item: Item): void {
  draft.append({ thread: run.thread, runId: run.id, kind, content: item as JsonObject });
}

/** Adds a notice that belongs to no run to the main conversation. No reply may be open. */
export function appendNotice(draft: Draft, item: Item, kind: 'input' | 'record' = 'input'): void {
  draft.append({ thread: MAIN_THREAD, runId: null, kind, content: item as JsonObject });
}

function resultText({ result, remarks }: CallRow): string {
  return [result?.text ?? '', ...remarks].join('\n\n');
}

export interface Telling {
  callId: string;
  kind: ItemKind;
  item: protocol.FunctionCallResultItem;
  isOutcome: boolean;
}

/** A call's result in the history: its outcome, or where it stands. */
export function tellingOf(call: CallRow): Telling {
  const isOutcome = call.status === 'settled';
  const text = isOutcome ? resultText(call) : `Call ${call.wireId}: ${statusNoticeOf(call)}`;
  const remarks = call.remarks.map((remark) => ({ type: 'input_text', text: remark }));
  const output = isOutcome && call.result?.parts ? [...call.result.parts, ...remarks] : { type: 'text', text };
  const item = { type: 'function_call_result', name: call.tool, callId: call.wireId, status: 'completed', output };
  const kind = call.kind === 'handoff' ? 'handoff' : 'output';
  return { callId: call.id, kind, item: item as protocol.FunctionCallResultItem, isOutcome };
}

function markTold(draft: Draft, call: CallRow): void {
  // The outer agent has not heard of this write until it hears the outcome of the call that holds it.
  const isWrite = call.result?.repeats || (call.attempts > 0 && call.effect !== 'read' && call.kind === 'tool');
  const outer = isWrite ? callById(draft, call.thread) : undefined;
  if (outer) outer.fingerprints = [...new Set([...outer.fingerprints, ...call.fingerprints])];
  const main = mainRun(draft);
  if (main && tookEffect(call)) main.counters.hasWritten = true;
  call.remarks = [];
  noteHeard(draft, call);
}

/** Gives every call of the open reply its one result, so that the history is well formed again. */
export function closeReply(draft: Draft, run: RunRow, tellings = batchOf(draft, run).map(tellingOf)): void {
  for (const telling of tellings) {
    const call = callById(draft, telling.callId);
    if (!call) throw new Error(`${telling.callId} is not in the open reply.`);
    appendItem(draft, run, telling.kind, telling.item);
    if (telling.isOutcome) markTold(draft, call);
    else call.told = 'provisional';
  }
  run.reply = null;
}

export function appendLateOutcomes(draft: Draft, run: RunRow): void {
  for (const call of isMain(run) ? lateOutcomes(draft) : []) {
    const { wireId, tool, outcome } = call;
    const data = {
      type: 'call_outcome',
      call: wireId,
      tool,
      arguments: call.arguments,
      outcome,
      result: resultText(call),
    };
    appendItem(draft, run, 'input', noticeItem(data));
    // Or a forced `toolChoice` would make the agent answer the outcome with the same call.
    run.toolUsers = [...new Set([...run.toolUsers, run.agent])];
    markTold(draft, call);
  }
}

export function readyForModel(draft: Draft, run: RunRow): void {
  if (run.reply) closeReply(draft, run);
  appendLateOutcomes(draft, run);
  run.phase = 'model';
}
