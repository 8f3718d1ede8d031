import { setTimeout as sleep } from 'node:timers/promises';
import { tokenFor } from '../../e2e/support/server-process.js';

const REQUEST_TIMEOUT_MS = 3000;
const POLL_MS = 300;
const STUCK_AFTER_MS = 120_000;

interface Card {
  id: string;
  kind: string;
  digest: string;
  votes: { decision: string }[];
}

/** All that the outside world knows of one cycle. */
export class Cycle {
  sessionId = '';
  messageId = '';
  /** Set before the request is sent, since it may take effect without being acknowledged. */
  mayBeApproved = false;
  readonly acknowledged: { cardId: string; decision: string }[] = [];
  readonly writes: { wasApproved: boolean }[] = [];
  isStuck = false;
}

/** Plays the customer and the reviewer, as clients that try another node when one does not answer. */
export class Driver {
  private turn = 0;

  private constructor(
    private readonly urls: string[],
    private readonly tokens: Record<'customer' | 'staff', string>,
  ) {}

  static async at(urls: string[]): Promise<Driver> {
    return new Driver(urls, {
      customer: await tokenFor('customer', [], '1d'),
      staff: await tokenFor('staff', ['reviewer', 'operator'], '1d'),
    });
  }

  async request(who: 'customer' | 'staff', route: string, body?: object) {
    let failure: unknown;
    for (const deadline = Date.now() + STUCK_AFTER_MS; Date.now() < deadline; await sleep(100)) {
      try {
        const response = await fetch(`${this.urls[this.turn++ % this.urls.length]}${route}`, {
          headers: { authorization: `Bearer ${this.tokens[who]}` },
          signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
          ...(body && { method: 'POST', body: JSON.stringify(body) }),
        });
        const text = await response.text();
        if (response.status < 500) return { ok: response.ok, body: JSON.parse(text) };
        failure = text;
      } catch (error) {
        failure = error;
      }
    }
    throw new Error(`No node answered ${route}.`, { cause: failure });
  }

  async cardsOf({ sessionId }: Cycle, filter = ''): Promise<Card[]> {
    return (await this.request('staff', `/v1/approvals?sessionId=${sessionId}${filter}`)).body.items;
  }

  async open(cycle: Cycle): Promise<void> {
    cycle.sessionId = (await this.request('customer', '/v1/sessions', {})).body.id;
  }

  async play(cycle: Cycle, verdict: 'approve' | 'reject'): Promise<void> {
    const route = `/v1/sessions/${cycle.sessionId}`;
    cycle.messageId = (
      await this.request('customer', `${route}/messages`, { text: 'A-1', clientId: 'once' })
    ).body.messageId;
    for (const deadline = Date.now() + STUCK_AFTER_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const { status } = (await this.request('customer', route)).body;
      if (status === 'idle') return;
      for (const card of status === 'waiting' ? await this.cardsOf(cycle, '&status=pending') : [])
        await this.decide(cycle, card, verdict);
    }
    cycle.isStuck = true;
  }

  /** Never `retry`, so that any second write is the server's doing. */
  private async decide(cycle: Cycle, { id: cardId, kind, digest }: Card, verdict: string): Promise<void> {
    const decision = kind === 'tool' ? verdict : cycle.writes.length > 0 ? 'mark_done' : 'mark_failed';
    cycle.mayBeApproved ||= decision === 'approve';
    const { ok } = await this.request('staff', `/v1/approvals/${cardId}/decisions`, { decision, digest });
    if (ok) cycle.acknowledged.push({ cardId, decision });
  }
}
