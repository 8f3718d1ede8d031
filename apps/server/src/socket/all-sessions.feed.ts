import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Log, owns, requireRole, SessionService, sessionView, Signals, viewOf } from '@app/engine';
import { type Page, type Session, sessionQuerySchema } from '@app/protocol';
import { Store } from '@app/store';
import type { Peer } from './peer.js';

/** A busy session changes many times a second, and a list needs only where it stands. */
const COALESCE_MS = 250;

/** Sends every session that starts or changes to this node's operators, and to its owner if they have asked. */
@Injectable()
export class AllSessionsFeed implements OnModuleDestroy {
  private readonly operators = new Set<Peer>();
  private readonly ownersById = new Map<string, Set<Peer>>();
  private readonly changed = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    signals: Signals,
    private readonly sessions: SessionService,
    private readonly store: Store,
    private readonly log: Log,
  ) {
    signals.on('change', ({ sessionId, userId = '' }) => {
      if (this.operators.size === 0 && !this.ownersById.has(userId)) return;
      this.changed.add(sessionId);
      this.schedule();
    });
  }

  subscribe(peer: Peer, onlyOwn: boolean): Promise<Page<Session>> {
    const { user } = peer;
    if (!onlyOwn) requireRole(user, 'operator');
    if (peer.isConnected && onlyOwn)
      this.ownersById.set(user.id, (this.ownersById.get(user.id) ?? new Set()).add(peer));
    else if (peer.isConnected) this.operators.add(peer);
    return this.sessions.list(user, sessionQuerySchema.parse({}), onlyOwn);
  }

  forget(peer: Peer): void {
    this.operators.delete(peer);
    const owners = this.ownersById.get(peer.user.id);
    if (owners?.delete(peer) && owners.size === 0) this.ownersById.delete(peer.user.id);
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
      await Promise.all(ids.map((id) => this.sendOne(id)));
    } catch (error) {
      this.log.warn({ err: error }, 'Sessions could not be read for sockets.');
    }
    this.timer = undefined;
    this.schedule();
  }

  private async sendOne(id: string): Promise<void> {
    const row = await this.store.sessions.find(id);
    if (!row) return;
    const owners = [...(this.ownersById.get(row.userId) ?? [])].filter(({ user }) => owns(user, row));
    const peers = [...new Set([...this.operators, ...owners])];
    for (const view of new Set(peers.map(({ user }) => viewOf(user, row)))) {
      const session = await sessionView(this.store, row, view);
      for (const peer of peers) if (viewOf(peer.user, row) === view) peer.send('session', session);
    }
  }
}
