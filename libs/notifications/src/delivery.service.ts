import { requireRole, type Runtime } from '@app/engine';
import { type Delivery, type DeliveryQuery, type Page, type User, deliverySchema, mapPage } from '@app/protocol';
import { Refusal } from '@app/protocol';
import type { DeliveryRow } from '@app/store';

/** Without the URL's query, where some receivers keep a secret. */
function deliveryView(row: DeliveryRow): Delivery {
  return deliverySchema.parse({ ...row, url: row.url.replace(/[?#].*/s, '') });
}

export class DeliveryService {
  constructor(private readonly runtime: Runtime) {}

  async list(user: User, query: DeliveryQuery): Promise<Page<Delivery>> {
    requireRole(user, 'operator');
    return mapPage(await this.runtime.store.deliveries.list(query), deliveryView);
  }

  /** Sends it again now, with the same `webhook-id` and body, whatever became of it. */
  async resend(user: User, id: string): Promise<Delivery> {
    requireRole(user, 'operator');
    const { deliveries } = this.runtime.store;
    for (;;) {
      const seen = await deliveries.find(id);
      if (!seen) throw new Refusal('not_found', 'There is no such delivery.');
      const queued = { ...seen, status: 'pending', nextAttemptAt: new Date().toISOString() } as const;
      if (await deliveries.advance(seen, queued)) return deliveryView(queued);
    }
  }
}
