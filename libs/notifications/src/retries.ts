import { messageOf } from '@app/config';
import { cleanText } from '@app/protocol';
import type { DeliveryProgress, DeliveryRow } from '@app/store';
import { Undeliverable } from './channel.js';

const [MINUTE, HOUR] = [60, 3600];
const PAUSE_SECONDS = [3, 30, 2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, 24 * HOUR, 48 * HOUR];
const MAX_ERROR_LENGTH = 1000;

export const inMs = (ms: number): string => new Date(Date.now() + ms).toISOString();

export const problemOf = (error: unknown): string => cleanText(messageOf(error).slice(0, MAX_ERROR_LENGTH));

/** Where a delivery stands after an attempt. A resend that fails only starts again the pause that it cut short. */
export function progressAfter(
  delivery: DeliveryRow,
  isResend: boolean,
  failure?: { error: unknown },
): DeliveryProgress {
  const attempts = delivery.attempts + 1;
  const resends = (delivery.resends ?? 0) + (isResend ? 1 : 0);
  const counted = { attempts, resends, triedAt: inMs(0) };
  if (!failure)
    return { ...counted, status: 'delivered', deliveredAt: counted.triedAt, lastError: null, nextAttemptAt: null };
  const pause = failure.error instanceof Undeliverable ? undefined : PAUSE_SECONDS[Math.max(0, attempts - resends - 1)];
  const nextAttemptAt = pause ? inMs(pause * 1000 * (1 + Math.random() / 5)) : null;
  return {
    ...counted,
    status: nextAttemptAt ? 'pending' : 'failed',
    lastError: problemOf(failure.error),
    nextAttemptAt,
  };
}
