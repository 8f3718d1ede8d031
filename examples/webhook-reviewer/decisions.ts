import type { Card, Verdict } from './judge.js';

export interface Platform {
  url: string;
  /** Needs the reviewer role. */
  token: string;
}

const TIMEOUT_MS = 10_000;

/**
 * Safe to repeat. The digest ties the decision to the card as the webhook showed it, and a card takes one vote from
 * each reviewer, so a repeat or a latecomer gets a 409 and changes nothing. Resolves with whether this one counted.
 */
export async function sendDecision({ url, token }: Platform, { id, digest }: Card, verdict: Verdict): Promise<boolean> {
  const response = await fetch(new URL(`/v1/approvals/${id}/decisions`, url), {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ ...verdict, digest }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const body = await response.text();
  if (!response.ok && response.status !== 409) throw new Error(`The decision got a ${response.status}: ${body}`);
  return response.ok;
}
