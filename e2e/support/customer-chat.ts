import { setTimeout as sleep } from 'node:timers/promises';
import type { Approval, SessionEvent } from '@app/protocol';
import { type Api, apiAt } from './api.js';

/** One customer's session, with a reviewer beside it. Each action returns once the server has nothing left to do. */
export class Chat {
  private constructor(
    readonly id: string,
    readonly customer: Api,
    readonly staff: Api,
  ) {}

  static async open(url: string, customerToken: string, staffToken: string, id?: string): Promise<Chat> {
    const customer = apiAt(url, customerToken);
    return new Chat(id ?? (await customer.post('/v1/sessions', {})).id, customer, apiAt(url, staffToken));
  }

  /** Resolves with what the assistant said in return. */
  say(text: string): Promise<string> {
    return this.answerTo(() => this.customer.post(`/v1/sessions/${this.id}/messages`, { text }));
  }

  /** Decides the newest open card. Resolves with what the assistant then said. */
  async decide(decision: string, more: object = {}, by = this.staff): Promise<string> {
    const card = (await this.cards()).at(-1);
    if (!card) throw new Error('No card is open.');
    return this.answerTo(() =>
      by.post(`/v1/approvals/${card.id}/decisions`, { decision, digest: card.digest, ...more }),
    );
  }

  async cards(): Promise<Approval[]> {
    return (await this.staff.get(`/v1/approvals?status=pending&sessionId=${this.id}`)).items;
  }

  async events(after = 0): Promise<SessionEvent[]> {
    const { items } = await this.customer.get(`/v1/sessions/${this.id}/events?after=${after}`);
    return items.length === 0 ? [] : [...items, ...(await this.events(items.at(-1).seq))];
  }

  async answerTo(act: () => Promise<unknown>): Promise<string> {
    const before = (await this.events()).at(-1)?.seq;
    await act();
    while ((await this.customer.get(`/v1/sessions/${this.id}`)).status === 'running') await sleep(20);
    const events = await this.events(before);
    const failure = events.find(({ type }) => type === 'run.failed');
    if (failure) throw new Error(`The run failed: ${JSON.stringify(failure.data)}`);
    return events.flatMap((event) => (event.type === 'message.assistant' ? [event.data.text] : [])).join('\n');
  }
}
