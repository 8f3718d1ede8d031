import type { MessageReceipt, NewMessage, Route } from '@app/protocol';
import { backoffMs } from '../backoff.js';
import { ClientError } from '../error.js';
import { Lanes } from '../lanes.js';
import type { Http } from './http.js';

/** A fault that outlasts this many attempts is likely to be about the message itself. */
const MAX_FAULTS = 5;

type MessageRoute = Extract<Route, `${string}/messages` | `${string}/replies`>;

/** Sends messages in order, and each one again until the server has it. Its `clientId` keeps it from being doubled. */
export class Outbox {
  private readonly lanes = new Lanes();
  private isClosed = false;

  constructor(private readonly http: Http) {}

  send(route: MessageRoute, sessionId: string, message: NewMessage & { clientId: string }): Promise<MessageReceipt> {
    return this.lanes.run(`${route} ${sessionId}`, () => this.deliver(route, sessionId, message));
  }

  close(): void {
    this.isClosed = true;
  }

  private async deliver(route: MessageRoute, sessionId: string, message: NewMessage): Promise<MessageReceipt> {
    for (let failures = 0, faults = 0; !this.isClosed; failures += 1) {
      try {
        return await this.http.call(route, sessionId, message);
      } catch (error) {
        if (!(error instanceof ClientError && error.isPassing)) throw error;
        if (error.code === 'internal' && ++faults === MAX_FAULTS) throw error;
        await new Promise((resolve) => setTimeout(resolve, backoffMs(failures)));
      }
    }
    throw new ClientError('closed', 'The client was closed before the server confirmed the message.');
  }
}
