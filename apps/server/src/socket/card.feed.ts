import { Injectable } from '@nestjs/common';
import { approvalView, type Change, Engine, requireRole, viewOf } from '@app/engine';
import { type Approval, approvalQuerySchema, type Page } from '@app/protocol';
import type { ApprovalRow } from '@app/store';
import type { Peer } from './peer.js';

/** Sends every card that opens or changes to this node's reviewers and operators. */
@Injectable()
export class CardFeed {
  private readonly peers = new Set<Peer>();
  private readonly unread = new Set<string>();
  private isReading = false;

  constructor(private readonly engine: Engine) {
    engine.signals.on('change', (change) => this.onChange(change));
    engine.signals.on('look', ({ owner, ...look }) => {
      for (const peer of this.peers) if (viewOf(peer.user, owner) === 'staff') peer.send('look', look);
    });
  }

  /** Listens before it reads, so that no card falls between the page and the feed. */
  subscribe(peer: Peer): Promise<Page<Approval>> {
    requireRole(peer.user, 'reviewer', 'operator');
    if (peer.isConnected) this.peers.add(peer);
    return this.engine.approvals.list(peer.user, approvalQuerySchema.parse({ status: 'pending' }));
  }

  forget(peer: Peer): void {
    this.peers.delete(peer);
  }

  private onChange({ cardIds, local }: Change): void {
    if (this.peers.size === 0) return;
    if (local) return this.send(local.cards);
    for (const id of cardIds) this.unread.add(id);
    if (!this.isReading) void this.read();
  }

  private async read(): Promise<void> {
    this.isReading = true;
    while (this.unread.size > 0) {
      const ids = [...this.unread];
      this.unread.clear();
      try {
        this.send(await this.engine.store.approvals.findMany(ids));
      } catch (error) {
        this.engine.log.warn({ err: error }, 'Cards could not be read for sockets.');
      }
    }
    this.isReading = false;
  }

  private send(cards: ApprovalRow[]): void {
    for (const card of cards) {
      for (const peer of this.peers) {
        const view = approvalView(card, peer.user);
        if (view) peer.send('approval', view);
      }
    }
  }
}
