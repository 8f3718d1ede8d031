import { decodeJwt } from 'jose';
import { backoffMs } from '@app/client';
import { type ChatMessage, type HostMessage, hostMessageOf, type View } from '../embed/messages.js';

const REFRESH_AHEAD_MS = 30_000;
const ANSWER_TIMEOUT_MS = 15_000;

/** Unverified, and used only to know when to ask again and when the customer has changed. */
function claimsOf(token: string): { person: string; expiresAt: number; isJwt: boolean } {
  try {
    const { iss, sub, exp = Infinity } = decodeJwt(token);
    return { person: JSON.stringify([iss, sub]), expiresAt: exp * 1000, isJwt: true };
  } catch {
    // The builder's own `verify` may know it, and otherwise it is the server's part to refuse it.
    return { person: token, expiresAt: Infinity, isJwt: false };
  }
}

/** Whom the host has signed in. */
export type Visitor =
  | { kind: 'unknown'; hasFailed: boolean }
  // `since`: when the host last set a token for them.
  | { kind: 'customer'; person: string; since: number }
  | { kind: 'nobody' };

/**
 * The page that frames the chat. The browser has checked its origin against `frame-ancestors`, and messages pass only
 * to and from that window at that origin. Its token is kept in memory alone.
 */
export class Host {
  readonly title: string | null;
  readonly colour: string | null;
  readonly origin: string;
  /** Undefined until the host has said. */
  view: View | undefined;
  visitor: Visitor = { kind: 'unknown', hasFailed: false };
  /** Rises with each `setToken(null)`, by which a page that signs in with a cookie also says that it has changed. */
  signOuts = 0;
  private readonly events = new EventTarget();
  private token: string | undefined;
  private renewal: Promise<void> | undefined;
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(parameters: URLSearchParams) {
    this.origin = parameters.get('host') ?? location.origin;
    this.title = parameters.get('title');
    this.colour = parameters.get('colour');
    addEventListener('message', ({ source, origin, data }: MessageEvent<unknown>) => {
      const message = source === parent && origin === this.origin ? hostMessageOf(data) : undefined;
      if (message) this.hear(message);
    });
    this.say({ countersign: 'ready' });
    this.awaitAnswer();
  }

  /** Returns the function that stops listening. `sign-out` comes while `visitor` is still whoever is leaving. */
  on(event: 'change' | 'sign-out', listener: () => void): () => void {
    this.events.addEventListener(event, listener);
    return () => this.events.removeEventListener(event, listener);
  }

  readonly subscribe = (listener: () => void): (() => void) => this.on('change', listener);

  readonly askAgain = (): void => {
    this.say({ countersign: 'token-wanted' });
    this.awaitAnswer();
  };

  /** Until the host sets a token anew. */
  readonly dropCustomer = (): void => {
    this.token = undefined;
    this.become({ kind: 'nobody' });
  };

  say(message: ChatMessage): void {
    parent.postMessage(message, this.origin);
  }

  /** Rejects once the host has signed in someone else, so that one person's message is never sent as another's. */
  async tokenOf(person: string, refused?: string): Promise<string> {
    const isStale = (token: string): boolean =>
      token === refused || claimsOf(token).expiresAt - Date.now() < REFRESH_AHEAD_MS;
    if (this.token && isStale(this.token)) await this.renew();
    if (!this.token || claimsOf(this.token).person !== person) throw new Error('The host has signed this person out.');
    // Passing, so that the chat keeps asking and does not call the sign-in ended.
    if (this.token === refused && this.failures > 0) throw new Error('The host gave no token.');
    return this.token;
  }

  private hear(message: HostMessage): void {
    switch (message.countersign) {
      case 'view':
        this.view = message;
        return this.emit('change');
      case 'token-pending':
        this.token = undefined;
        this.awaitAnswer();
        return this.become({ kind: 'unknown', hasFailed: false });
      case 'token':
        return this.take(message.token, message.isNew);
      case 'no-token':
        this.answered(true);
        if (message.isSignOut) {
          this.signOuts += 1;
          this.emit('sign-out');
        }
        return this.dropCustomer();
      case 'token-failed':
        return this.fail();
    }
  }

  private take(token: string, isNew: boolean): void {
    const { person, isJwt } = claimsOf(token);
    // Such as "Unauthorized", from a function that gave a JWT before.
    if (!isNew && !isJwt && this.token && claimsOf(this.token).isJwt) return this.fail();
    const isSame = this.visitor.kind === 'customer' && this.visitor.person === person;
    if (isNew || this.visitor.kind !== 'nobody') {
      this.token = token;
      if (isNew || !isSame) this.become({ kind: 'customer', person, since: Date.now() });
    }
    this.answered(true);
  }

  /** A customer stays on screen, and their client asks again. With nobody known there is no client, so this does. */
  private fail(): void {
    this.answered(false);
    if (this.visitor.kind !== 'unknown') return;
    this.timer = setTimeout(this.askAgain, backoffMs(this.failures));
    this.become({ kind: 'unknown', hasFailed: true });
  }

  private awaitAnswer(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fail(), ANSWER_TIMEOUT_MS);
  }

  private answered(isGood: boolean): void {
    clearTimeout(this.timer);
    this.failures = isGood ? 0 : this.failures + 1;
    this.renewal = undefined;
    this.emit('answer');
  }

  /** Requests that want a token at the same time share one question. */
  private renew(): Promise<void> {
    return (this.renewal ??= new Promise((resolve) => {
      this.events.addEventListener('answer', () => resolve(), { once: true });
      this.askAgain();
    }));
  }

  private become(visitor: Visitor): void {
    this.visitor = visitor;
    this.emit('change');
  }

  private emit(event: 'change' | 'sign-out' | 'answer'): void {
    this.events.dispatchEvent(new Event(event));
  }
}

/** Undefined when the chat is a page of its own. */
export const host: Host | undefined = parent === window ? undefined : new Host(new URLSearchParams(location.search));
