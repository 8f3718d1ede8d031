import { Webhook } from 'standardwebhooks';
import type { Settings } from '@app/config';

const TIMEOUT_MS = 15_000;

/** Rejects unless the receiver answers with a 2xx. */
export async function postWebhook(
  { url, secret }: Settings['webhooks'][number],
  id: string,
  body: string,
): Promise<void> {
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  // A redirect would send a card to a place that the config does not name.
  const request = {
    method: 'POST',
    headers,
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  } as const;
  const response = await fetch(url, request).catch((error: unknown) => {
    throw error instanceof Error && error.cause ? error.cause : error;
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The receiver answered ${response.status}.`);
}

/** Some receivers keep a secret in the query. */
export const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '');
