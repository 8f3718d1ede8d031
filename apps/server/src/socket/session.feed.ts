import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Settings } from '@app/config';
import { AnswerDrafts, type Change, Log, SessionService, Signals } from '@app/engine';
import { type Delta, Refusal } from '@app/protocol';
import { Store } from '@app/store';
import { SETTINGS } from '../core.module.js';
import type { Follower } from './peer.js';
import { Subscription } from './subscription.js';

/** Hints from other nodes can be lost. This bounds how late an event is then. */
const POLL_MS = 3000;
const MAX_PER_SOCKET = 1000;

/** Sends sessions' events and deltas to this node's followers. */
@Injectable()
export class SessionFeed implements OnModuleDestroy {
  private readonly bySession = new Map<string, Map<Follower, Subscription>>();
  private readonly byFollower = new Map<Follower, Set<string>>();
  private readonly poll = setInterval(() => this.watch(this.checkForGaps()), POLL_MS);

  constructor(
    signals: Signals,
    private readonly sessions: SessionService,
    private readonly store: Store,
    private readonly drafts: AnswerDrafts,
    private readonly log: Log,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    signals.on('change', (change) => this.onChange(change));
    signals.on('delta', (delta) => this.onDelta(delta));
  }

  /** Resolves once the stored events have been sent. With `isOnScreen`, a customer counts as having seen them. */
  async subscribe(follower: Follower, sessionId: string, after: number, { isOnScreen = false } = {}): Promise<void> {
    const { view } = await this.sessions.access(follower.user, sessionId);
    if (!follower.isConnected) return;
    this.unsubscribe(follower, sessionId);
    const sessions = this.byFollower.get(follower) ?? new Set();
    if (sessions.size >= MAX_PER_SOCKET)
      throw new Refusal('rate_limited', `A socket can follow ${MAX_PER_SOCKET} sessions.`);
    const { email, callback } = this.settings.notify;
    // It costs a commit for each answer, so it is noted only where something hangs on it.
    const notesSeen = isOnScreen && view === 'customer' && Boolean(email?.customersAfter || callback?.customersAfter);
    const onRead = notesSeen
      ? (seq: number): void => this.watch(this.sessions.see(follower.user, sessionId, { seq }))
      : undefined;
    const subscription = new Subscription(this.store, follower, { sessionId, view, onRead }, after);
    this.byFollower.set(follower, sessions.add(sessionId));
    this.bySession.set(sessionId, (this.bySession.get(sessionId) ?? new Map()).set(follower, subscription));
    const caughtUp = subscription.catchUp();
    const draft = this.drafts.of(sessionId);
    if (draft?.text) subscription.stream(draft);
    await caughtUp;
  }

  /** Resolves once the follower has been sent the events up to `seq`. */
  async reach(follower: Follower, sessionId: string, seq: number): Promise<void> {
    await this.bySession.get(sessionId)?.get(follower)?.reach(seq);
  }

  unsubscribe(follower: Follower, sessionId: string): void {
    const subscriptions = this.bySession.get(sessionId);
    subscriptions?.get(follower)?.close();
    subscriptions?.delete(follower);
    if (subscriptions?.size === 0) this.bySession.delete(sessionId);
    this.byFollower.get(follower)?.delete(sessionId);
  }

  forget(follower: Follower): void {
    for (const sessionId of this.byFollower.get(follower) ?? []) this.unsubscribe(follower, sessionId);
    this.byFollower.delete(follower);
  }

  onModuleDestroy(): void {
    clearInterval(this.poll);
  }

  private subscriptionsTo(sessionId: string): Iterable<Subscription> {
    return this.bySession.get(sessionId)?.values() ?? [];
  }

  private onChange({ sessionId, seq, local }: Change): void {
    for (const subscription of this.subscriptionsTo(sessionId)) this.watch(subscription.reach(seq, local?.events));
  }

  private onDelta(delta: Delta): void {
    for (const subscription of this.subscriptionsTo(delta.sessionId)) subscription.stream(delta);
  }

  private async checkForGaps(): Promise<void> {
    const drafts = new Map(this.drafts.all().map((draft) => [draft.sessionId, draft]));
    const ids = [...new Set([...this.bySession.keys(), ...drafts.keys()])];
    if (ids.length === 0) return;
    for (const { id, seq, status } of await this.store.sessions.progressOf(ids)) {
      const draft = drafts.get(id);
      if (draft && status !== 'running') this.drafts.drop(draft);
      for (const subscription of this.subscriptionsTo(id)) this.watch(subscription.reach(seq));
    }
  }

  /** The next poll tries again. */
  private watch(work: Promise<void>): void {
    work.catch((error: unknown) => this.log.warn({ err: error }, 'Events could not be read for a socket.'));
  }
}
