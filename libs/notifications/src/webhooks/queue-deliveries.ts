import { randomUUID } from 'node:crypto';
import type { Settings } from '@app/config';
import { staffApproval } from '@app/engine';
import { type SessionEvent, stringifyClean } from '@app/protocol';
import { type Draft, newId } from '@app/store';

function bodyOf(draft: Draft, { type, at, data, sessionId, runId, seq }: SessionEvent): string {
  const approval = 'approvalId' in data ? draft.approvals.find(({ id }) => id === data.approvalId) : undefined;
  // The journal raises a changed card's revision after this.
  const about = approval
    ? staffApproval({ ...approval, revision: approval.revision + 1 })
    : { ...data, sessionId, userId: draft.session.userId, runId, seq };
  return stringifyClean({ type, timestamp: at, data: about });
}

/** In the transaction of their events, so that a receiver hears of an event if and only if it was stored. */
export function queueDeliveries(draft: Draft, webhooks: Settings['webhooks']): void {
  for (const event of draft.events) {
    for (const { url } of webhooks.filter(({ events }) => events.includes(event.type))) {
      const [id, jobId] = [newId('dlv'), randomUUID()];
      const progress = { status: 'pending', attempts: 0, lastError: null, nextAttemptAt: draft.now } as const;
      draft.deliveries.push({
        id,
        sessionId: event.sessionId,
        url,
        type: event.type,
        body: bodyOf(draft, event),
        jobId,
        ...progress,
        createdAt: draft.now,
      });
      draft.jobs.push({ queue: 'webhook', id: jobId, data: { deliveryId: id } });
    }
  }
}
