import type { Server } from 'socket.io';
import type { AnswerDelta, Change, ChangeHint, Log, LookHint, Signals } from '@app/engine';

const EVENT = 'countersign:news';
/** A busy node sends a batch this often. A quiet one sends at once. */
const BATCH_MS = 25;
/** NOTIFY takes 8,000 bytes. Anything longer takes a slower way, and can be overtaken. */
const MAX_BATCH_BYTES = 7000;
const MAX_DELTA_LENGTH = 1000;
/** The adapter queues without limit, so hints would wait behind a huge answer. The finished message has all of it. */
const MAX_RELAYED_LENGTH = 200_000;

type News = ChangeHint | AnswerDelta | LookHint;

function* batchesOf(news: News[]): Generator<News[]> {
  let [batch, bytes]: [News[], number] = [[], 0];
  for (const item of news) {
    const size = Buffer.byteLength(JSON.stringify(item)) + 1;
    if (batch.length > 0 && bytes + size > MAX_BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(item);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

/** Carries the engine's signals between nodes, through socket.io's adapter. */
export class Relay {
  private readonly outbox: News[] = [];
  private timer: NodeJS.Timeout | undefined;
  private isReceiving = false;
  private isClosed = false;

  constructor(
    private readonly server: Server,
    private readonly signals: Signals,
    private readonly log: Log,
    private readonly isWorking: () => boolean,
  ) {
    signals.on('change', (change) => this.onChange(change));
    signals.on('delta', (delta) => this.onDelta(delta));
    signals.on('look', (look) => this.post(look));
    server.on(EVENT, (batch: News[]) => this.receive(batch));
  }

  close(): void {
    this.flush();
    this.isClosed = true;
    clearTimeout(this.timer);
  }

  private onChange({ local, ...hint }: Change): void {
    // This node's worker has been woken already. Waking the others would only have them race it.
    if (local) this.post({ ...hint, queues: this.isWorking() ? [] : hint.queues });
  }

  private onDelta(delta: AnswerDelta): void {
    for (let start = 0; start === 0 || start < delta.text.length; start += MAX_DELTA_LENGTH) {
      if (delta.offset + start >= MAX_RELAYED_LENGTH) return;
      this.post({ ...delta, offset: delta.offset + start, text: delta.text.slice(start, start + MAX_DELTA_LENGTH) });
    }
  }

  private post(news: News): void {
    if (this.isClosed || this.isReceiving) return;
    this.outbox.push(news);
    if (!this.timer) this.flush();
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = this.outbox.length > 0 ? setTimeout(() => this.flush(), BATCH_MS) : undefined;
    for (const batch of batchesOf(this.outbox.splice(0))) {
      // Typed as a boolean, but with a cluster adapter it is the promise of the publication.
      Promise.resolve(this.server.sockets.adapter.serverSideEmit([EVENT, batch])).catch((error: unknown) =>
        this.log.warn({ err: error }, 'Other nodes could not be told of a change.'),
      );
    }
  }

  private receive(batch: News[]): void {
    this.isReceiving = true;
    try {
      for (const news of batch) {
        if ('messageId' in news) this.signals.emit('delta', news);
        else if ('approvalId' in news) this.signals.emit('look', news);
        else this.signals.emit('change', news);
      }
    } finally {
      this.isReceiving = false;
    }
  }
}
