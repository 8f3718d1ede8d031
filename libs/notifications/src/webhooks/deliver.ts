import { Webhook } from 'standardwebhooks';
import { messageOf } from '@app/config';
import type { Runtime } from '@app/engine';
import { cleanText } from '@app/protocol';
import type { DeliveryRow, Job } from '@app/store';

const TIMEOUT_MS = 15_000;
const [MINUTE, HOUR] = [60, 3600];
const PAUSE_SECONDS = [3, 30, 2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, 24 * HOUR, 48 * HOUR];

/** Why the delivery failed, or null. */
async function post({ id, url, body }: DeliveryRow, secret: string): Promise<string | null> {
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  try {
    // A redirect would send a card to a place that the config does not name.
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? null : `The receiver answered ${response.status}.`;
  } catch (error) {
    return cleanText(messageOf(error instanceof Error && error.cause ? error.cause : error));
  }
}

export async function deliver(
  { store, settings, log }: Pick<Runtime, 'store' | 'settings' | 'log'>,
  job: Job<'webhook'>,
): Promise<void> {
  const delivery = await store.deliveries.find(job.data.deliveryId);
  if (delivery?.jobId !== job.id) return;
  const webhook = settings.webhooks.find(({ url }) => url === delivery.url);
  // It is tried again even so, since a newer node may know the URL.
  const lastError = webhook ? await post(delivery, webhook.secret) : 'This URL is not in the config.';
  const pause = lastError ? PAUSE_SECONDS[delivery.attempts] : undefined;
  const nextAttemptAt = pause ? new Date(Date.now() + pause * 1000 * (1 + Math.random() / 5)).toISOString() : null;
  const status = !lastError ? 'delivered' : nextAttemptAt ? 'pending' : 'failed';
  if (status === 'failed') log.warn({ deliveryId: delivery.id, lastError }, 'A webhook delivery was given up.');
  await store.deliveries.advance(delivery, { status, attempts: delivery.attempts + 1, lastError, nextAttemptAt });
}
