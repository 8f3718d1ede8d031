import type { DeliveryJob, Draft } from '@app/store';

/** Tells the world outside of events. It hears of an event if and only if that event was stored. */
export interface Outbox {
  /** Adds what is to be sent, and its jobs, to the commit that holds the events. */
  queue(draft: Draft): void;
  deliver(job: DeliveryJob): Promise<void>;
  /** Hands back the deliveries that are waiting for a slow channel, so that the node can stop. */
  stop?(): void;
}
