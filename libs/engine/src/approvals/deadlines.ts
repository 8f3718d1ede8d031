import type { ApprovalRow, CallRow, Draft, Job, SessionState } from '@app/store';
import { outageFor } from '../mcp/outage.js';
import type { Runtime } from '../runtime.js';
import { voidCall } from '../state/calls.js';
import { escalate, resolveCard, scheduleTimer } from '../state/cards.js';
import { moveCall } from '../state/moves.js';
import { lookAgainLater } from '../state/outages.js';
import { callById } from '../state/select.js';
import { told } from '../state/told.js';

/** Does what the clock says. Every decision calls this first, so a late timer changes nothing. */
export function applyDeadlines(draft: Draft, card: ApprovalRow): void {
  if (card.status !== 'pending') return;
  const { escalation, expiresAt } = card;
  if (expiresAt && expiresAt <= draft.now) {
    resolveCard(draft, card, 'expired');
    const call = callById(draft, card.callId);
    if (call) voidCall(draft, call, 'expired', told.expired);
  } else if (escalation && !escalation.done && escalation.at <= draft.now) {
    escalate(card);
    draft.emit('approval.escalated', {
      approvalId: card.id,
      callId: card.callId ?? undefined,
      roles: escalation.roles,
    });
  }
}

async function askAfterServer(runtime: Runtime, state: SessionState, seen: CallRow): Promise<void> {
  const outage = await outageFor(runtime.graph, seen);
  await runtime.commit(state, (draft) => {
    const call = callById(draft, seen.id);
    if (call?.status !== 'waiting') return;
    if (outage) lookAgainLater(draft, call);
    else moveCall(call, 'ready');
  });
}

export async function fireTimer(runtime: Runtime, { data }: Job<'timer'>): Promise<void> {
  const state = await runtime.store.journal.load(data.sessionId);
  if (!state) return;
  const waiting = state.calls.find(({ status, approvalId }) => status === 'waiting' && approvalId === data.approvalId);
  if (waiting) return askAfterServer(runtime, state, waiting);
  await runtime.commit(state, (draft) => {
    const card = draft.cards.find(({ id }) => id === data.approvalId);
    if (!card) return;
    applyDeadlines(draft, card);
    if (card.status !== 'pending' || draft.events.length > 0) return;
    // Nothing was due: the database's clock is ahead of ours, or an edit has moved the deadline.
    const [next] = [card.expiresAt, card.escalation?.done ? null : card.escalation?.at]
      .filter((time) => time != null)
      .sort();
    if (next) scheduleTimer(draft, card, new Date(Math.max(Date.parse(next), Date.now() + 1000)).toISOString());
  });
}
