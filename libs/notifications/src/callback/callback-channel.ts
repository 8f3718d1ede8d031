import { z } from 'zod';
import type { Notification, Settings } from '@app/config';
import { staffApproval, within } from '@app/engine';
import { eventDataSchemas, headlineOf, standingOf, stringifyClean } from '@app/protocol';
import type { DeliveryRow, Draft } from '@app/store';
import { type Channel, type Needless, type Notice, notInConfig, type Surroundings } from '../channel.js';
import { cardChangesIn, hasJustEscalated } from '../news/card-changes.js';
import { cardUrl, causeOf, sessionUrl } from '../news/staff-words.js';
import { UNSEEN, unseenFor, unseenIn } from '../news/unseen.js';

const URL = 'callback';
const TIMEOUT_MS = 15_000;

const cardNews = z.object({ type: z.enum(['card.opened', 'card.escalated', 'card.changed']), approvalId: z.string() });

export async function tellCallback(
  { send }: NonNullable<Settings['notify']['callback']>,
  notification: Notification,
): Promise<void> {
  await within(TIMEOUT_MS, 'notify.callback.send', () => send(notification));
}

/** The builder's own function. */
export class CallbackChannel implements Channel {
  readonly width = 20;

  constructor(private readonly around: Surroundings) {}

  noticesIn(draft: Draft): Notice[] {
    const { callback } = this.around.runtime.settings.notify;
    if (!callback) return [];
    const cards = cardChangesIn(draft).map((change) => {
      const type = !change.before ? 'card.opened' : hasJustEscalated(change) ? 'card.escalated' : 'card.changed';
      return { url: URL, type: change.type, body: JSON.stringify({ type, approvalId: change.card.id }) };
    });
    const sessions = draft.events
      .filter(({ type }) => type === 'session.needs_person')
      .map(({ type, data }) => ({ url: URL, type, body: stringifyClean(data) }));
    return [...cards, ...sessions, ...(callback.customersAfter ? unseenIn(draft, URL, callback.customersAfter) : [])];
  }

  async send(delivery: DeliveryRow): Promise<Needless | undefined> {
    const { callback } = this.around.runtime.settings.notify;
    if (!callback) throw notInConfig('callback');
    const notification = await this.notificationFor(delivery);
    if ('because' in notification) return notification;
    await tellCallback(callback, notification);
    return undefined;
  }

  /** A card is given as it stands now, so a late retry tells nothing that is out of date. */
  private async notificationFor(delivery: DeliveryRow): Promise<Notification | Needless> {
    const { store, settings } = this.around.runtime;
    const { id, sessionId, topic, body } = delivery;
    if (topic === UNSEEN) {
      const unseen = await unseenFor(this.around, delivery);
      if ('because' in unseen) return unseen;
      const { customer, paragraphs, url } = unseen;
      return { id, sessionId, type: 'customer.unseen', customer, text: paragraphs.join('\n\n'), url };
    }
    if (delivery.type === 'session.needs_person') {
      const data = eventDataSchemas['session.needs_person'].parse(JSON.parse(body));
      const text = `${causeOf(data)} ${data.reason ?? ''}`.trim();
      return { id, sessionId, type: delivery.type, cause: data.cause, text, url: sessionUrl(settings, sessionId) };
    }
    const { type, approvalId } = cardNews.parse(JSON.parse(body));
    const row = await store.approvals.find(approvalId);
    if (!row) return { because: 'The card has been erased.' };
    const card = staffApproval(row);
    return {
      id,
      sessionId,
      type,
      card,
      text: `${standingOf(card)[0]}: ${headlineOf(card)}`,
      url: cardUrl(settings, card.id),
    };
  }
}
