import type { Person } from '@app/protocol';
import { host } from './framed/host.js';

export interface KeptMessage {
  sessionId: string;
  clientId: string;
  text: string;
}

/** Keeps a tab's messages across a reload until the server has them. A framed chat keeps nothing in storage. */
export class UnsentStore {
  private readonly storage = host ? undefined : sessionStorage;
  private readonly key: string;

  constructor({ issuer, id }: Person) {
    this.key = `countersign.unsent.${JSON.stringify([issuer, id])}`;
  }

  read(): KeptMessage[] {
    return JSON.parse(this.storage?.getItem(this.key) ?? '[]') as KeptMessage[];
  }

  keep(message: KeptMessage): void {
    const kept = this.read();
    if (!kept.some(({ clientId }) => clientId === message.clientId)) this.write([...kept, message]);
  }

  forget(clientId: string): void {
    this.write(this.read().filter((message) => message.clientId !== clientId));
  }

  private write(messages: KeptMessage[]): void {
    if (messages.length > 0) this.storage?.setItem(this.key, JSON.stringify(messages));
    else this.storage?.removeItem(this.key);
  }
}
