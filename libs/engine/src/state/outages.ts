import type { CallRow, Draft } from '@app/store';
import { settleCall, voidCall } from './calls.js';
import { scheduleTimer } from './cards.js';
import { moveCall } from './moves.js';
import { cardOf } from './select.js';
import { told } from './told.js';

export interface Outage {
  server: string;
  problem: string;
}

/* What becomes of a call whose MCP server is down. */

const SHORTEST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;

/** Sets the card's timer to ask after the server, the less often the longer the call has waited. */
export function lookAgainLater(draft: Draft, call: CallRow): void {
  const card = cardOf(draft, call);
  if (!card) throw new Error(`The card of ${call.id} is missing.`);
  const now = Date.parse(draft.now);
  const waited = now - Date.parse(card.resolvedAt ?? draft.now);
  const pause = Math.min(Math.max(waited / 10, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
  scheduleTimer(draft, card, new Date(now + pause).toISOString());
}

/** A person's approval is not thrown away for an outage. */
export function waitForServer(draft: Draft, call: CallRow, outage: Outage): void {
  moveCall(call, 'waiting');
  draft.emit('call.waiting', { callId: call.id, tool: call.tool, ...outage });
  lookAgainLater(draft, call);
}

/** For a call that is marked as started, and that its server is known not to have taken. That was no attempt. */
export function takeBack(draft: Draft, call: CallRow, outage: Outage): void {
  call.attempts -= 1;
  const problem = `It was not sent to the MCP server "${outage.server}": ${outage.problem}.`;
  const output = told.serverDown;
  draft.emit('tool.finished', { callId: call.id, tool: call.tool, outcome: 'unavailable', output, problem });
  if (call.isCalledOff) voidCall(draft, call, 'cancelled', told.cancelled);
  else if (call.approvalId) waitForServer(draft, call, outage);
  else if (call.attempts > 0) voidCall(draft, call, 'unavailable', output);
  else settleCall(draft, call, 'unavailable', { text: output });
}
