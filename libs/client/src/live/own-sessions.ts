import type { Page, Session } from '@app/protocol';
import type { SessionRoutes } from '../http/routes.js';
import type { Connection } from './connection.js';
import { keepInSync } from './keep-in-sync.js';

export interface OwnSessionsListener {
  /** Those read so far, newest first. First called when the first page has arrived. */
  onChange: (sessions: Session[], hasMore: boolean) => void;
  onError: (error: Error) => void;
}

/** A hint between nodes can be lost, and this bounds how late the list is then. */
const REREAD_EVERY_MS = 60_000;

/** A customer's conversations, with those that the back end starts for them. */
export class OwnSessionsWatch {
  private readonly sessions = new Map<string, Session>();
  /** What the socket has told since a page was asked for. Being read leaves `updatedAt` alone, so that cannot order them. */
  private readonly heard = new Set<string>();
  private readonly stopSync: () => void;
  /** Where the list goes on. Undefined until the first page has arrived. */
  private next: { cursor?: string; userId?: string } | undefined;
  private isStopped = false;

  constructor(
    private readonly connection: Connection,
    private readonly routes: SessionRoutes,
    private readonly listener: OwnSessionsListener,
  ) {
    connection.socket.on('session', this.hear);
    const { onError } = listener;
    this.stopSync = keepInSync(connection, { run: () => this.reread(), onError, repeatEveryMs: REREAD_EVERY_MS });
  }

  /** Reads the next page, if there is one. */
  async more(): Promise<void> {
    if (this.next?.cursor) this.take(await this.routes.list(this.next), true);
  }

  stop(): void {
    this.isStopped = true;
    this.stopSync();
    this.connection.socket.off('session', this.hear);
  }

  private readonly hear = (session: Session): void => {
    if ((this.sessions.get(session.id)?.updatedAt ?? '') > session.updatedAt) return;
    this.sessions.set(session.id, session);
    this.heard.add(session.id);
    this.tell();
  };

  private async reread(): Promise<void> {
    this.heard.clear();
    const page = await this.connection.ask('sessions:subscribe', { own: true });
    // Unless this page reaches what was known, there may be a gap between them.
    this.take(page, !page.items.some(({ id }) => this.sessions.has(id) && !this.heard.has(id)));
  }

  private take({ items, nextCursor }: Page<Session>, goesOnFromHere: boolean): void {
    for (const session of items) {
      const known = this.sessions.get(session.id);
      if (!known || !this.heard.has(session.id) || known.updatedAt < session.updatedAt)
        this.sessions.set(session.id, session);
    }
    if (goesOnFromHere || !this.next) this.next = { cursor: nextCursor ?? undefined, userId: items[0]?.userId };
    this.tell();
  }

  private tell(): void {
    if (!this.next || this.isStopped) return;
    const newestFirst = [...this.sessions.values()].sort((one, other) => (one.id < other.id ? 1 : -1));
    this.listener.onChange(newestFirst, this.next.cursor !== undefined);
  }
}
