import { cleanText, type JsonObject, stringifyClean } from '@app/protocol';
import type { ApprovalRow, CallRow } from '@app/store';
import type { CallbackContext } from '../../runtime/callback-context.js';
import type { Item } from '../../sdk/items.js';
import { noticeItem } from '../../state/notice-items.js';
import { statusNoticeOf } from '../../state/notices.js';
import { BYTES_PER_TOKEN } from './tokens.js';

const MAX_DECISIONS = 1000;
const MAX_VALUE_LENGTH = 1000;

function clipped(value: unknown): unknown {
  const text = stringifyClean(value);
  return text.length > MAX_VALUE_LENGTH ? `${cleanText(text.slice(0, MAX_VALUE_LENGTH))}…` : value;
}

function waitingOf(call: CallRow): JsonObject {
  return { call: call.wireId, tool: call.tool, arguments: clipped(call.arguments), standing: statusNoticeOf(call) };
}

/** Only what the model was told at the time: no note, and no name. */
function decisionOf({ tool, target, arguments: args, action, edited, votes, execution }: ApprovalRow): JsonObject {
  const { decision, reason, result } = votes.at(-1) ?? {};
  return {
    ...(tool ? { tool } : { handoffTo: target }),
    arguments: clipped(args),
    by: action === 'confirm' ? 'customer' : 'reviewer',
    decision,
    edited: edited || undefined,
    reason,
    result: clipped(result),
    execution: execution.status,
  };
}

/**
 * The thread's open calls and people's decisions, read from the rows, so that no summary can lose or bend them. If the
 * decisions outgrow `maxTokens`, the newest stay.
 */
export async function openCallItems(callbacks: CallbackContext, thread: string, maxTokens: number): Promise<Item[]> {
  const { session, calls } = callbacks.state;
  const waiting = calls.filter((call) => call.thread === thread && call.told === 'provisional').map(waitingOf);
  const decided = await callbacks.runtime.store.approvals.decidedOn(session.id, thread, MAX_DECISIONS);
  let room = maxTokens * BYTES_PER_TOKEN;
  const decisions = decided.map(decisionOf).filter((one) => (room -= Buffer.byteLength(stringifyClean(one))) >= 0);
  if (waiting.length + decided.length === 0) return [];
  const olderDecisionsLeftOut = decisions.length < decided.length || undefined;
  return [noticeItem({ type: 'record', waiting, decisions: decisions.toReversed(), olderDecisionsLeftOut })];
}
