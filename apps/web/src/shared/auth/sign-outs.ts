import type { Customer } from '@app/client';
import { browserText, STORAGE_NAME } from '../storage.js';
import type { PageName } from './token-store.js';

export function isCustomer(value: unknown): value is Customer {
  const { issuer, id } = Object(value) as Partial<Record<string, unknown>>;
  return typeof issuer === 'string' && typeof id === 'string';
}

/**
 * A token cannot be revoked, so a sign-out has to reach every tab that holds one of this person's. Those that are awake
 * are told, and the time is stored for those that are not.
 */
class SignOuts {
  private readonly name: string;
  private readonly channel: BroadcastChannel;
  private readonly listeners = new Set<(person: Customer) => void>();

  constructor(page: PageName) {
    this.name = `${STORAGE_NAME}.${page}.signed-out`;
    this.channel = new BroadcastChannel(this.name);
    this.channel.addEventListener('message', ({ data }: MessageEvent<unknown>) => {
      if (isCustomer(data) && 'at' in data) this.record(data, Number(data.at));
    });
  }

  announce({ issuer, id }: Customer): void {
    const at = Date.now();
    this.channel.postMessage({ issuer, id, at });
    this.record({ issuer, id }, at);
  }

  /** Zero if this person has never signed out. */
  lastOf(person: Customer): number {
    return Number(browserText.get(this.keyOf(person)));
  }

  /** Hears of this tab's too. Returns the function that stops listening. */
  readonly subscribe = (listener: (person: Customer) => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private record(person: Customer, at: number): void {
    browserText.set(this.keyOf(person), String(at));
    for (const listener of this.listeners) listener(person);
  }

  private keyOf({ issuer, id }: Customer): string {
    return `${this.name}.${JSON.stringify([issuer, id])}`;
  }
}

export const signOuts: Record<PageName, SignOuts> = { chat: new SignOuts('chat'), console: new SignOuts('console') };
