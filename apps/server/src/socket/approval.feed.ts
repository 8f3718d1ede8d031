import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { ApprovalService, approvalView, type Change, Log, requireRole, Signals, viewOf } from '@app/engine';
import { type Approval, approvalQuerySchema, type Page } from '@app/protocol';
import { type ApprovalRow, Store } from '@app/store';
import type { Peer } from './peer.js';

/** Hints from other nodes can be lost. This bounds how late an approval is then. */
const POLL_MS = 3000;
/** An event's time is taken before its commit, so each poll looks a little further back than the last one began. */
const OVERLAP_MS = 2000;

/** Sends every approval that opens or changes to this node's reviewers and operators. */
@Injectable()
export class ApprovalFeed implements OnModuleDestroy {
  /** Each with the approvals that it has yet to be sent, by id. */
  private readonly peers = new Map<Peer, Map<string, Approval>>();
  private readonly unread = new Set<string>();
  /** Of the approvals that a poll could still come across. */
  private readonly sent = new Map<string, { revision: number; at: number }>();
  private readonly poll = setInterval(() => this.watch(this.checkForGaps()), POLL_MS);
  private checkedUntil = 0;
  private isReading = false;

  constructor(
    signals: Signals,
    private readonly approvals: ApprovalService,
    private readonly store: Store,
    private readonly log: Log,
  ) {
    signals.on('change', (change) => this.onChange(change));
    signals.on('look', ({ owner, ...look }) => {
      for (const peer of this.peers.keys()) if (viewOf(peer.user, owner) === 'staff') peer.send('look', look);
    });
  }

  /** Listens before it reads, so that no approval falls between the page and the feed. */
  subscribe(peer: Peer): Promise<Page<Approval>> {
    requireRole(peer.user, 'reviewer', 'operator');
    if (this.peers.size === 0) this.checkedUntil = Date.now();
    if (peer.isConnected && !this.peers.has(peer)) this.peers.set(peer, new Map());
    return this.approvals.list(peer.user, approvalQuerySchema.parse({ status: 'pending' }));
  }

  forget(peer: Peer): void {
    this.peers.delete(peer);
  }

  onModuleDestroy(): void {
    clearInterval(this.poll);
  }

  private onChange({ cardIds, local }: Change): void {
    if (this.peers.size === 0) return;
    if (local) return this.send(local.approvals);
    for (const id of cardIds) this.unread.add(id);
    if (!this.isReading) this.watch(this.read());
  }

  private async read(): Promise<void> {
    this.isReading = true;
    try {
      while (this.unread.size > 0) {
        const ids = [...this.unread];
        this.unread.clear();
        this.send(await this.store.approvals.findMany(ids));
      }
    } finally {
      this.isReading = false;
    }
  }

  private async checkForGaps(): Promise<void> {
    if (this.peers.size === 0) return this.sent.clear();
    const { events, approvals } = this.store;
    const began = Date.now();
    const revisions = await approvals.revisionsOf(await events.approvalsTouchedSince(new Date(this.checkedUntil)));
    this.send(await approvals.findMany(revisions.filter((approval) => this.isNews(approval)).map(({ id }) => id)));
    this.checkedUntil = Math.max(this.checkedUntil, began - OVERLAP_MS);
    for (const [id, { at }] of this.sent) if (at < this.checkedUntil - OVERLAP_MS) this.sent.delete(id);
  }

  private isNews({ id, revision }: Pick<ApprovalRow, 'id' | 'revision'>): boolean {
    return revision > (this.sent.get(id)?.revision ?? 0);
  }

  private send(approvals: ApprovalRow[]): void {
    for (const approval of approvals.filter((one) => this.isNews(one))) {
      this.sent.set(approval.id, { revision: approval.revision, at: Date.now() });
      for (const [peer, unsent] of this.peers) {
        const view = approvalView(approval, peer.user);
        if (!view) continue;
        const isSending = unsent.size > 0;
        unsent.set(view.id, view);
        if (!isSending) this.watch(this.sendAll(peer, unsent));
      }
    }
  }

  /** At the socket's pace, since a burst of large approvals would get it dropped. An approval that changes meanwhile goes once. */
  private async sendAll(peer: Peer, unsent: Map<string, Approval>): Promise<void> {
    for (const id of unsent.keys()) {
      if (peer.isBusy) await peer.untilReady();
      const view = unsent.get(id);
      unsent.delete(id);
      if (view) peer.send('approval', view);
    }
  }

  /** The next poll tries again. */
  private watch(work: Promise<void>): void {
    work.catch((error: unknown) => this.log.warn({ err: error }, 'Cards could not be read for sockets.'));
  }
}
