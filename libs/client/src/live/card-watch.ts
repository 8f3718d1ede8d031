import type { Approval } from '@app/protocol';
import type { ApprovalRoutes } from '../http/routes.js';
import type { Connection } from './connection.js';
import { keepInSync } from './keep-in-sync.js';

export interface CardListener {
  /** Every open card and those that closed lately, oldest first. First called when the pending list has been read. */
  onChange: (cards: Approval[]) => void;
  onError: (error: Error) => void;
  /** A hint between nodes can be lost, and this bounds how late a card is then. Default: 30 seconds. */
  rereadEveryMs?: number;
}

/** A closed card is remembered so that a late copy cannot open it again. */
const MAX_CLOSED = 500;

/** Copies of a card arrive by several routes, in any order. */
export function newestOf(known: Approval | undefined, other: Approval): Approval {
  return known && (known.revision ?? 0) >= (other.revision ?? 0) ? known : other;
}

/** The queue of cards, kept current. For reviewers and operators. */
export class CardWatch {
  private readonly cards = new Map<string, Approval>();
  private readonly stopSync: () => void;
  private state: 'loading' | 'loaded' | 'stopped' = 'loading';

  constructor(
    private readonly connection: Connection,
    private readonly routes: ApprovalRoutes,
    private readonly listener: CardListener,
  ) {
    const { onError, rereadEveryMs: repeatEveryMs = 30_000 } = listener;
    connection.socket.on('approval', this.accept);
    this.stopSync = keepInSync(connection, { run: () => this.reread(), onError, repeatEveryMs });
  }

  /** Takes a copy that came another way, such as the reply to a decision. */
  readonly accept = (card: Approval): void => {
    this.keep(card);
    this.tell();
  };

  stop(): void {
    this.state = 'stopped';
    this.stopSync();
    this.connection.socket.off('approval', this.accept);
  }

  private async reread(): Promise<void> {
    const missing = new Set([...this.cards.values()].filter(({ status }) => status === 'pending').map(({ id }) => id));
    let page = await this.connection.ask('approvals:subscribe', {});
    for (;;) {
      for (const card of page.items) {
        this.keep(card);
        missing.delete(card.id);
      }
      if (!page.nextCursor) break;
      page = await this.routes.list({ status: 'pending', cursor: page.nextCursor, limit: 500 });
    }
    // These closed without our hearing of it.
    for (const id of missing) this.keep(await this.routes.get(id));
    this.forgetOldest();
    if (this.state === 'loading') this.state = 'loaded';
    this.tell();
  }

  /** The map's order is that of the latest change. */
  private keep(card: Approval): void {
    if (newestOf(this.cards.get(card.id), card) !== card) return;
    this.cards.delete(card.id);
    this.cards.set(card.id, card);
  }

  private forgetOldest(): void {
    const closed = [...this.cards.values()].filter(({ status }) => status !== 'pending');
    for (const { id } of closed.slice(0, -MAX_CLOSED)) this.cards.delete(id);
  }

  private tell(): void {
    if (this.state !== 'loaded') return;
    this.listener.onChange([...this.cards.values()].sort((one, other) => (one.id < other.id ? -1 : 1)));
  }
}
