import { decodeJwt } from 'jose';
import { type Brand, brandOf } from '../../embed/colour.js';
import type { ChatMessage, HostMessage } from '../../embed/messages.js';

const REFRESH_AHEAD_MS = 30_000;
const ANSWER_TIMEOUT_MS = 15_000;

/** Unverified, and used only to know when to ask again and when the customer has changed. */
function claimsOf(token: string): { person: string; expiresAt: number } {
  try {
    const { iss, sub, exp = Infinity } = decodeJwt(token);
    return { person: JSON.stringify([iss, sub]), expiresAt: exp * 1000 };
  } catch {
    // It is the server's part to refuse it.
    return { person: token, expiresAt: Infinity };
  }
}

/**
 * The page that frames the chat. The browser has checked its origin against `frame-ancestors`, and messages pass only
 * to and from that window at that origin. Its token is kept in memory alone.
 */
export class Host {
  readonly title: string | null;
  readonly brand: Brand | undefined;
  readonly isOwnOrigin: boolean;
  private readonly origin: string;
  private readonly answers = new EventTarget();
  private current: string | null | undefined;
  private isFailing = false;
  private timesWithoutToken = 0;

  constructor(parameters: URLSearchParams) {
    this.origin = parameters.get('host') ?? location.origin;
    this.isOwnOrigin = this.origin === location.origin;
    this.title = parameters.get('title');
    this.brand = brandOf(parameters.get('colour'));
    addEventListener('message', ({ source, origin, data }: MessageEvent<HostMessage | null>) => {
      if (source === parent && origin === this.origin && data) this.hear(data);
    });
    this.askAgain();
  }

  /** Whom the token names. Null if the host has none, and undefined while it is not known. */
  readonly person = (): string | null | undefined => (this.current ? claimsOf(this.current).person : this.current);

  /** Whether the host's function threw when it was last called. */
  readonly hasFailed = (): boolean => this.isFailing;

  /** Rises with each `setToken(null)`, by which a page that signs in with a cookie says that it has changed. */
  readonly signOuts = (): number => this.timesWithoutToken;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.answers.addEventListener('token', listener);
    return () => this.answers.removeEventListener('token', listener);
  };

  readonly askAgain = (): void => this.say('token-wanted');

  readonly close = (): void => this.say('close');

  /** Rejects once the host has signed in someone else, so that one person's message is never sent as another's. */
  async tokenOf(person: string): Promise<string> {
    if (this.current && claimsOf(this.current).expiresAt - Date.now() < REFRESH_AHEAD_MS) await this.refresh();
    if (!this.current || this.person() !== person) throw new Error('The host has signed this person out.');
    return this.current;
  }

  private hear(message: HostMessage): void {
    if (message.countersign === 'token') this.current = typeof message.token === 'string' ? message.token : null;
    else if (message.countersign === 'token-pending') this.current = undefined;
    else if (message.countersign !== 'token-failed') return;
    if (message.countersign === 'token' && this.current === null) this.timesWithoutToken += 1;
    this.isFailing = message.countersign === 'token-failed';
    this.answers.dispatchEvent(new Event('token'));
  }

  private refresh(): Promise<void> {
    return new Promise((resolve, reject) => {
      const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
      signal.addEventListener('abort', () => reject(new Error('The host gave no token.')));
      this.answers.addEventListener('token', () => resolve(), { once: true, signal });
      this.askAgain();
    });
  }

  private say(countersign: ChatMessage['countersign']): void {
    parent.postMessage({ countersign } satisfies ChatMessage, this.origin);
  }
}

/** Undefined when the chat is a page of its own. */
export const host: Host | undefined = parent === window ? undefined : new Host(new URLSearchParams(location.search));
