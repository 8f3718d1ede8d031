import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Log, requireRole, SessionService, sessionView, Signals } from '@app/engine';
import { type Page, type Session, sessionQuerySchema } from '@app/protocol';
import { Store } from '@app/store';
import type { Peer } from './peer.js';

/** A busy session changes many times a second, and a list needs only where it stands. */
const COALESCE_MS = 250;

/** Sends every session that starts or changes to this node's operators. */
@Injectable()
export class AllSessionsFeed implements OnModuleDestroy {
  private readonly peers = new Set<Peer>();
  private readonly changed = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    signals: Signals,
    private readonly sessions: SessionService,
    private readonly store: Store,
    private readonly log: Log,
  ) {
    signals.on('change', ({ sessionId }) => {
      if (this.peers.size === 0) return;
      this.changed.add(sessionId);
      this.schedule();
    });
  }

  subscribe(peer: Peer): Promise<Page<Session>> {
    requireRole(peer.user, 'operator');
    if (peer.isConnected) this.peers.add(peer);
    return this.sessions.list(peer.user, sessionQuerySchema.parse({}));
  }

  forget(peer: Peer): void {
    this.peers.delete(peer);
  }

  onModuleDestroy(): void {
    this.changed.clear();
    clearTimeout(this.timer);
  }

  private schedule(): void {
    if (this.changed.size > 0) this.timer ??= setTimeout(() => void this.send(), COALESCE_MS);
  }

  private async send(): Promise<void> {
    const ids = [...this.changed];
    this.changed.clear();
    try {
      for (const session of await Promise.all(ids.map((id) => this.store.sessions.find(id)))) {
        if (session) for (const peer of this.peers) peer.send('session', sessionView(session, 'staff'));
      }
    } catch (error) {
      this.log.warn({ err: error }, 'Sessions could not be read for sockets.');
    }
    this.timer = undefined;
    this.schedule();
  }
}
