import { eventView, type View } from '@app/engine';
import type { Delta, EventType, SessionEvent } from '@app/protocol';
import type { Store } from '@app/store';
import type { Follower } from './peer.js';

const PAGE_SIZE = 100;
const MAX_HELD_DELTAS = 200;
const TO_READ: EventType[] = ['message.assistant', 'message.operator', 'approval.requested'];

interface Options {
  sessionId: string;
  view: View;
  /** Called once a batch that has something to read has been sent. */
  onRead?: (seq: number) => void;
}

/** One follower's place in one session's events. It sends each event once and in order, reading the table at any gap. */
export class Subscription {
  private target: number;
  private reading: Promise<void> | undefined;
  private readonly heldDeltas: Delta[] = [];
  private isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly follower: Follower,
    private readonly options: Options,
    private seq: number,
  ) {
    this.target = seq;
  }

  /** Sends all that is stored. */
  catchUp(): Promise<void> {
    return (this.reading ??= this.read());
  }

  /** The session's events reach `seq`. `events` are the last of them, if they are at hand. */
  async reach(seq: number, events: SessionEvent[] = []): Promise<void> {
    this.target = Math.max(this.target, seq);
    if (!this.reading && events[0]?.seq === this.seq + 1) {
      for (const event of events) this.send(event);
      this.noteRead(events);
    }
    if (this.seq < this.target) await this.catchUp();
  }

  /** A delta must not overtake the events that came before it. */
  stream(delta: Delta): void {
    const { sessionId, messageId, offset, text } = delta;
    if (!this.reading) this.follower.send('delta', { sessionId, messageId, offset, text });
    else if (this.heldDeltas.length < MAX_HELD_DELTAS) this.heldDeltas.push(delta);
  }

  close(): void {
    this.isClosed = true;
  }

  private send(event: SessionEvent): void {
    this.seq = event.seq;
    const visible = eventView(event, this.options.view);
    if (visible && !this.isClosed) this.follower.send('event', visible);
  }

  private noteRead(sent: SessionEvent[]): void {
    if (!this.isClosed && sent.some(({ type }) => TO_READ.includes(type))) this.options.onRead?.(this.seq);
  }

  private async read(): Promise<void> {
    try {
      for (let isBehind = true; isBehind && !this.isClosed;) {
        const { target } = this;
        const { items, hasMore } = await this.store.events.page(this.options.sessionId, this.seq, PAGE_SIZE);
        for (const event of items) {
          this.send(event);
          await this.follower.untilReady();
        }
        this.noteRead(items);
        isBehind = hasMore || this.target > Math.max(target, this.seq);
      }
    } finally {
      this.reading = undefined;
      for (const delta of this.heldDeltas.splice(0)) this.stream(delta);
    }
  }
}
