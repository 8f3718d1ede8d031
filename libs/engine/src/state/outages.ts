import type { CallRow, Draft } from '@app/store';
import { settleCall, voidCall } from './calls.js';
import { scheduleTimer } from './approvals.js';
import { moveCall } from './moves.js';
import { approvalOf } from './select.js';
import { notices } from './notices.js';

export interface Outage {
  server: string;
  problem: string;
}

/* What becomes of a call whose MCP server is down. */

const SHORTEST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;

/** Sets the approval's timer to ask after the server, the less often the longer the call has waited. */
export function lookAgainLater(draft: Draft, call: CallRow): void {
  const approval = approvalOf(draft, call);
  if (!approval) throw new Error(`The card of ${call.id} is missing.`);
  const now = Date.parse(draft.now);
  const waited = now - Date.parse(approval.resolvedAt ?? draft.now);
  const pause = Math.min(Math.max(waited / 10, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
  scheduleTimer(draft, approval, new Date(now + pause).toISOString());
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
  const output = notices.serverDown;
  draft.emit('tool.finished', { callId: call.id, tool: call.tool, outcome: 'unavailable', output, problem });
  if (call.isCalledOff) voidCall(draft, call, 'cancelled', notices.cancelled);
  else if (call.approvalId) waitForServer(draft, call, outage);
  else if (call.attempts > 0) voidCall(draft, call, 'unavailable', output);
  else settleCall(draft, call, 'unavailable', { text: output });
}
