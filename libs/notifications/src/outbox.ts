import type { Settings } from '@app/config';
import type { Log, Outbox } from '@app/engine';
import type { Store } from '@app/store';
import { deliver } from './webhooks/deliver.js';
import { queueDeliveries } from './webhooks/queue-deliveries.js';

/** The channels that the config names. */
export function outboxFor(settings: Settings, store: Store, log: Log): Outbox {
  return {
    queue: (draft) => queueDeliveries(draft, settings.webhooks),
    deliver: (job) => deliver({ store, settings, log }, job),
  };
}
