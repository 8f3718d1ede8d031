import { randomUUID } from 'node:crypto';
import type { ChannelName } from '@app/protocol';
import { type Draft, newId, queueOf } from '@app/store';
import type { Notice } from './channel.js';

/** Adds a delivery and its job to a commit, so that it is sent if and only if the commit is stored. */
export function queueNotice(draft: Draft, channel: ChannelName, { after, ...notice }: Notice): void {
  const [id, jobId] = [newId('dlv'), randomUUID()];
  const startAfter = after ? new Date(Date.parse(draft.now) + after).toISOString() : undefined;
  const delivery = {
    ...notice,
    id,
    sessionId: draft.session.id,
    channel: channel === 'webhook' ? null : channel,
    jobId,
    status: 'pending',
    attempts: 0,
    lastError: null,
    nextAttemptAt: startAfter ?? draft.now,
    createdAt: draft.now,
  } as const;
  draft.deliveries.push(delivery);
  draft.jobs.push({ queue: queueOf(delivery), id: jobId, data: { deliveryId: id }, startAfter });
}
