import type { CallRow, Job, SessionState } from '@app/store';
import type { Runtime } from '../runtime/runtime.js';
import { scheduleTimer } from '../state/approvals.js';
import { applyDeadlines } from '../state/deadlines.js';
import { expire } from '../state/deferrals.js';
import { moveCall } from '../state/moves.js';
import { lookAgainLater } from '../state/outages.js';
import { callById } from '../state/select.js';

async function askAfterServer(runtime: Runtime, state: SessionState, seen: CallRow): Promise<void> {
  const outage = await runtime.effects.outageFor(seen);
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
  if ('callId' in data) {
    await runtime.commit(state, (draft) => {
      const call = callById(draft, data.callId);
      if (call) expire(draft, call);
    });
    return;
  }
  const waiting = state.calls.find(({ status, approvalId }) => status === 'waiting' && approvalId === data.approvalId);
  if (waiting) return askAfterServer(runtime, state, waiting);
  await runtime.commit(state, (draft) => {
    const approval = draft.approvals.find(({ id }) => id === data.approvalId);
    if (!approval) return;
    applyDeadlines(draft, approval);
    if (approval.status !== 'pending' || draft.events.length > 0) return;
    // Nothing was due: the database's clock is ahead of ours, or an edit has moved the deadline.
    const [next] = [approval.expiresAt, approval.escalation?.done ? null : approval.escalation?.at]
      .filter((time) => time != null)
      .sort();
    if (next) scheduleTimer(draft, approval, new Date(Math.max(Date.parse(next), Date.now() + 1000)).toISOString());
  });
}
