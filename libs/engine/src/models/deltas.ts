import { newId, type RunRow } from '@app/store';
import type { Signals } from '../base/signals.js';
import { modelStepOf } from '../state/select.js';

const BATCH_MS = 50;

/** Sends an answer's text as it is written: the first piece at once, and the rest in batches. */
export class DeltaStream {
  messageId = newId('msg');
  private offset = 0;
  private waiting = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly signals: Signals,
    private readonly run: RunRow,
  ) {}

  write(text: string): void {
    this.waiting += text;
    if (!this.timer) this.flush();
  }

  /** Takes back what was written. An empty message of another id tells clients to drop it now. */
  retract(): void {
    this.close();
    if (this.offset > 0) this.send(newId('msg'), 0, '');
    this.messageId = newId('msg');
    this.offset = 0;
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.waiting) return;
    const { messageId, offset, waiting: text } = this;
    this.offset += text.length;
    this.waiting = '';
    this.timer = setTimeout(() => this.flush(), BATCH_MS);
    this.send(messageId, offset, text);
  }

  /** Drops what has not been sent. */
  close(): void {
    this.waiting = '';
    this.flush();
  }

  private send(messageId: string, offset: number, text: string): void {
    const { run } = this;
    this.signals.emit('delta', { sessionId: run.sessionId, messageId, offset, text, step: modelStepOf(run) });
  }
}
