import type { HostMessage } from './messages.js';

export type TokenSource = string | null | (() => string | null | Promise<string | null>);

/** What can stand in an `Authorization` header, and does not start as a page or JSON does. */
const TOKEN = /^(?![<{["])[!-~]+$/;

/** The host's token, or its function for one. */
export class Tokens {
  private wasSet = false;
  private isNew = true;
  private lastAsked = 0;
  /** An answer to a question before this one is out of date, since it may be for the last customer. */
  private firstWanted = 0;

  constructor(
    private source: TokenSource,
    private readonly tell: (message: HostMessage) => void,
  ) {}

  get hasSource(): boolean {
    return Boolean(this.source);
  }

  set(source: TokenSource): void {
    this.source = source;
    this.wasSet = true;
    this.isNew = true;
    this.firstWanted = this.lastAsked + 1;
  }

  /** A function that has had no customer may have one by now. */
  askAgainIfNone(): void {
    if (typeof this.source === 'function' && this.isNew) void this.send();
  }

  async send(): Promise<void> {
    const asked = ++this.lastAsked;
    const answer = await this.ask().catch((error: unknown) => {
      reportError(error);
      return undefined;
    });
    if (asked < this.firstWanted) return;
    this.firstWanted = asked;
    if (answer === undefined) return this.tell({ countersign: 'token-failed' });
    if (answer === null) this.tell({ countersign: 'no-token', isSignOut: this.wasSet });
    else this.tell({ countersign: 'token', token: answer, isNew: this.isNew });
    this.isNew = answer === null;
  }

  private async ask(): Promise<string | null> {
    if (typeof this.source !== 'function') return this.source || null;
    const answer: unknown = await this.source();
    if (answer === null) return null;
    if (typeof answer === 'string' && TOKEN.test(answer.trim())) return answer.trim();
    throw new Error('The function given to Countersign.setToken returned something that is not a token.');
  }
}
