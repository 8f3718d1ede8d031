import { host } from './framed/host.js';
import { BASE_PATH } from '../shared/base.js';

export interface KeptMessage {
  sessionId: string;
  clientId: string;
  text: string;
}

const PREFIX = `countersign${BASE_PATH}.unsent.`;

/**
 * Keeps a tab's messages across a reload until the server has them. It holds one person's, and drops any other's. A
 * framed chat keeps nothing in storage.
 */
export class UnsentStore {
  private readonly storage = host ? undefined : sessionStorage;
  private readonly key: string;
  private messages: KeptMessage[];

  constructor(owner: string) {
    this.key = PREFIX + owner;
    this.messages = JSON.parse(this.storage?.getItem(this.key) ?? '[]') as KeptMessage[];
    for (const key of Object.keys(this.storage ?? {}))
      if (key.startsWith(PREFIX) && key !== this.key) this.storage?.removeItem(key);
  }

  read(): KeptMessage[] {
    return this.messages;
  }

  keep(message: KeptMessage): void {
    const kept = this.read();
    if (!kept.some(({ clientId }) => clientId === message.clientId)) this.write([...kept, message]);
  }

  forget(clientId: string): void {
    this.write(this.read().filter((message) => message.clientId !== clientId));
  }

  discard(): void {
    this.write([]);
  }

  private write(messages: KeptMessage[]): void {
    this.messages = messages;
    if (messages.length > 0) this.storage?.setItem(this.key, JSON.stringify(messages));
    else this.storage?.removeItem(this.key);
  }
}
