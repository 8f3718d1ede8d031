import type { Settings } from '@app/config';
import { staffApproval } from '@app/engine';
import { type SessionEvent, stringifyClean } from '@app/protocol';
import type { DeliveryRow, Draft } from '@app/store';
import { type Channel, type Notice, notInConfig } from '../channel.js';
import { postWebhook } from './post.js';

function bodyOf(draft: Draft, { type, at, data, sessionId, runId, seq }: SessionEvent): string {
  const approval = 'approvalId' in data ? draft.approvals.find(({ id }) => id === data.approvalId) : undefined;
  // The journal raises a changed card's revision after this.
  const about = approval
    ? staffApproval({ ...approval, revision: approval.revision + 1 })
    : { ...data, sessionId, userId: draft.session.userId, runId, seq };
  return stringifyClean({ type, timestamp: at, data: about });
}

export class WebhookChannel implements Channel {
  readonly width = 50;

  constructor(private readonly webhooks: Settings['webhooks']) {}

  noticesIn(draft: Draft): Notice[] {
    return draft.events.flatMap((event) =>
      this.webhooks
        .filter(({ events }) => events.includes(event.type))
        .map(({ url }) => ({ url, type: event.type, body: bodyOf(draft, event) })),
    );
  }

  async send({ id, url, body }: DeliveryRow): Promise<undefined> {
    const webhook = this.webhooks.find((one) => one.url === url);
    if (!webhook) throw notInConfig('URL');
    await postWebhook(webhook, id, body);
  }
}
