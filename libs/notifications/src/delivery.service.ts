import { requireRole, type Runtime } from '@app/engine';
import { type Delivery, type DeliveryQuery, type Page, type User, deliverySchema, mapPage } from '@app/protocol';
import { type Failing, Refusal } from '@app/protocol';
import type { DeliveryRow } from '@app/store';
import { withoutQuery } from './webhooks/post.js';

function deliveryView(row: DeliveryRow): Delivery {
  return deliverySchema.parse({
    ...row,
    channel: row.channel ?? 'webhook',
    url: row.channel ? row.url : withoutQuery(row.url),
  });
}

export class DeliveryService {
  constructor(private readonly runtime: Runtime) {}

  async list(user: User, query: DeliveryQuery): Promise<Page<Delivery>> {
    requireRole(user, 'operator');
    return mapPage(await this.runtime.store.deliveries.list(query), deliveryView);
  }

  async failing(user: User): Promise<Page<Failing>> {
    requireRole(user, 'operator');
    const places = await this.runtime.store.deliveries.failing();
    return {
      items: places.map((place) => ({ ...place, url: place.url && withoutQuery(place.url) })),
      nextCursor: null,
    };
  }

  /** Sends it again now, whatever became of it. A webhook gets the same id and body, and the others what is still true. */
  async resend(user: User, id: string): Promise<Delivery> {
    requireRole(user, 'operator');
    const { deliveries } = this.runtime.store;
    for (;;) {
      const seen = await deliveries.find(id);
      if (!seen) throw new Refusal('not_found', 'There is no such delivery.');
      // A webhook's receiver drops a repeat by its id. A channel would show two posts.
      if (seen.channel && (await deliveries.isUnderWay(seen)))
        throw new Refusal('conflict', 'It is being sent right now.');
      const queued = { ...seen, status: 'pending', nextAttemptAt: new Date().toISOString() } as const;
      if (await deliveries.advance(seen, queued, true)) return deliveryView(queued);
    }
  }
}
