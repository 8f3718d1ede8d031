import type { Page, SessionEvent } from '@app/protocol';
import type { Client } from '../client.js';
import { ClientError, type ErrorCode } from '../error.js';
import type { SessionRoutes } from '../http/routes.js';
import { untilAnswered } from '../until-answered.js';
import { type Attachment, type HoldReason, laneOf, type MessageRecord, type Start } from './records.js';
import type { Shelf } from './shelf.js';

/** Each request is safe to repeat, so a reply that has not come by now is not waited for. */
const REPLY_TIMEOUT_MS = 15_000;

const UPLOAD_REASONS: Partial<Record<ErrorCode, HoldReason>> = {
  invalid: 'file_type',
  too_large: 'file_size',
  rate_limited: 'file_quota',
};

/** Thrown to end a delivery, for a reason that is not the refusal of the message itself. */
class Hold extends Error {
  constructor(readonly reason: HoldReason) {
    super(reason);
  }
}

export interface DeliveryOptions {
  askAfterMs: number;
  isClosed: () => boolean;
  onProgress: (file: Attachment, fraction: number) => void;
  onStored: (message: MessageRecord) => void;
}

/** Takes a message to the server. It reads the record again before every step, since another tab may be doing the same. */
export class Delivery {
  private readonly sessions: SessionRoutes;

  constructor(
    private readonly client: Client,
    private readonly shelf: Shelf,
    private readonly options: DeliveryOptions,
  ) {
    this.sessions = client.sessions.within(REPLY_TIMEOUT_MS);
  }

  /** Resolves when the message has its session, or has been uploaded further, stored or held, or the outbox has closed. */
  async advance(clientId: string): Promise<void> {
    try {
      await this.persist(() => this.step(clientId));
    } catch (error) {
      if (!(error instanceof Hold || error instanceof ClientError)) throw error;
      await this.hold(clientId, error instanceof Hold ? error.reason : error.code);
    }
  }

  private persist<Reply>(attempt: () => Promise<Reply>): Promise<Reply> {
    return untilAnswered(attempt, { isClosed: this.options.isClosed, waitsForSignIn: true });
  }

  private isOld({ queuedAt }: MessageRecord): boolean {
    return Date.now() - queuedAt > this.options.askAfterMs;
  }

  private async step(clientId: string): Promise<void> {
    const message = this.shelf.message(clientId);
    if (!message || message.reason) return;
    if (this.isOld(message)) throw new Hold('old');
    const { sessionId, start } = message;
    const file = message.files.find(({ id }) => !id);
    if (sessionId === null) await (start && this.start(start));
    else if (file) await this.upload(message, sessionId, file);
    else await this.post(message, sessionId);
  }

  private async start(start: Start): Promise<void> {
    const { id: sessionId } = await this.sessions.create(start);
    if (this.options.isClosed()) return;
    this.shelf.putStarted({ startId: start.clientId, sessionId });
    for (const message of this.shelf.messages())
      if (message.start?.clientId === start.clientId) this.shelf.put({ ...message, sessionId, start: undefined });
  }

  private async upload({ clientId }: MessageRecord, sessionId: string, file: Attachment): Promise<void> {
    const bytes = await this.shelf.bytes(file);
    if (!bytes) throw new Hold('file_lost');
    const onProgress = (fraction: number): void => this.options.onProgress(file, fraction);
    const { id } = await this.client.files
      .upload(sessionId, bytes, { name: file.name, onProgress })
      .catch((error: unknown) => {
        onProgress(0);
        const reason = error instanceof ClientError && UPLOAD_REASONS[error.code];
        throw reason ? new Hold(reason) : error;
      });
    const files = this.shelf.message(clientId)?.files.map((one) => (one.key === file.key ? { ...one, id } : one));
    this.shelf.change(clientId, { files });
  }

  private async post(message: MessageRecord, sessionId: string): Promise<void> {
    const { clientId, text, files, mayBeStored } = message;
    const fileIds = files.length > 0 ? files.flatMap(({ id }) => id ?? []) : undefined;
    this.shelf.change(clientId, { mayBeStored: true });
    try {
      await this.sessions.post(sessionId, { text, clientId, fileIds });
    } catch (error) {
      const isRefusal = error instanceof ClientError && !error.isPassing && error.code !== 'closed';
      if (isRefusal) this.shelf.change(clientId, { mayBeStored });
      throw error;
    }
    this.options.onStored(message);
  }

  /** "Not sent" must be true, so where a reply was lost the server is first asked whether it has the message. */
  private async hold(clientId: string, reason: HoldReason): Promise<void> {
    const message = this.shelf.message(clientId);
    if (!message || this.options.isClosed()) return;
    if (message.mayBeStored && (await this.isStored(message))) this.options.onStored(message);
    else if (!this.options.isClosed()) this.holdFrom(message, reason);
  }

  /** "Yes, that one" must not arrive without the message that it was written after. */
  private holdFrom(first: MessageRecord, reason: HoldReason): void {
    this.shelf.change(first.clientId, { reason });
    for (const later of this.shelf.messages()) {
      // One that the server may have takes its own turn, in which that is asked.
      const isBehind = laneOf(later) === laneOf(first) && later.queuedAt > first.queuedAt && !later.mayBeStored;
      if (isBehind && !later.reason)
        this.shelf.change(later.clientId, { reason: this.isOld(later) ? 'old' : 'behind' });
    }
  }

  private async isStored({ sessionId, clientId }: MessageRecord): Promise<boolean> {
    if (sessionId === null) return false;
    try {
      const read = (after: number): Promise<Page<SessionEvent>> =>
        this.persist(() => this.sessions.events(sessionId, { after, limit: 500 }));
      for (let page = await read(0); page.items.length > 0; page = await read(page.items.at(-1)?.seq ?? 0))
        if (page.items.some(({ type, data }) => type === 'message.user' && data.clientId === clientId)) return true;
    } catch (error) {
      // The session cannot be read, so the customer decides. Sending it again cannot double it.
      if (!(error instanceof ClientError)) throw error;
    }
    return false;
  }
}
