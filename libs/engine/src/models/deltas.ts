import { newId } from '@app/store';
import type { Signals } from '../signals.js';

const BATCH_MS = 30;

/** Sends an answer's text as it is written: the first piece at once, and the rest in batches. */
export class DeltaStream {
  messageId = newId('msg');
  private offset = 0;
  private waiting = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly signals: Signals,
    private readonly sessionId: string,
  ) {}

  /** Starts a message of a new id, which tells clients to drop the one before. */
  restart(): (text: string) => void {
    this.close();
    this.messageId = newId('msg');
    this.offset = 0;
    return (text) => {
      this.waiting += text;
      if (!this.timer) this.flush();
    };
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.waiting) return;
    const { sessionId, messageId, offset, waiting: text } = this;
    this.offset += text.length;
    this.waiting = '';
    this.timer = setTimeout(() => this.flush(), BATCH_MS);
    this.signals.emit('delta', { sessionId, messageId, offset, text });
  }

  /** Drops what has not been sent. */
  close(): void {
    this.waiting = '';
    this.flush();
  }
}
