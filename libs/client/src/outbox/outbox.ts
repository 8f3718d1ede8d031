import type { JsonObject, MAX_MESSAGE_LENGTH } from '@app/protocol';
import { type Client, newClientId } from '../client.js';
import { ClientError } from '../error.js';
import { type Customer, OutboxStorage } from '../storage/outbox-storage.js';
import { Delivery } from './delivery.js';
import {
  type Attachment,
  type Draft,
  EMPTY_DRAFT,
  type HoldReason,
  isSameOpening,
  laneOf,
  placeOf,
} from './records.js';
import type { MessageRecord, Opening, Start } from './records.js';
import { Shelf } from './shelf.js';

// Spelled out, since importing the value would bring the protocol's schemas into the bundle.
export const MAX_TEXT_LENGTH: typeof MAX_MESSAGE_LENGTH = 32_000;

const ASK_AFTER_MS = 600_000;
/** The tab that wrote a message gets this long to send it, before the others help. */
const OTHER_TAB_MS = 3000;
const MAX_SENT = 100;

export interface OutboxOptions {
  /** Whose it is, as `client.me()` gives them. */
  customer: Customer;
  /** Default: memory, which lasts as long as this outbox. */
  storage?: OutboxStorage;
  /** A message that could not be sent within this long waits for the customer's word. Default: ten minutes. */
  askAfterMs?: number;
}

/** A session's id, or where a new conversation is to start. */
export type Address = string | Opening;

export interface UnsentMessage {
  clientId: string;
  /** Null until its conversation exists. */
  sessionId: string | null;
  /** Where that conversation is to start, for as long as it does not exist. */
  opening?: Opening;
  text: string;
  /** `progress` goes from 0 to 1. */
  files: readonly (Attachment & { progress: number })[];
  /** `held`: it goes only after `retry`. `sent`: the server has it, and its event is on the way. */
  status: 'sending' | 'held' | 'sent';
  reason?: HoldReason;
  /** False if the storage would not take it, so that it would go with the page. */
  isSaved: boolean;
}

const openingOf = ({ entry, input }: Start): Opening => ({ entry, input });

/** A conversation is named after its first message. */
function metadataFor({ text, files }: Draft): JsonObject {
  return { title: /^.{0,80}/u.exec((text || (files[0]?.name ?? '')).replace(/\s+/g, ' '))?.[0] };
}

/**
 * One customer's drafts and unsent messages. A message is written to the storage before anything is sent, and stays
 * until the server has it or the customer takes it back. It starts sending as soon as it is made.
 */
export class Outbox {
  /** Oldest first. A new array whenever any of them changes. */
  messages: readonly UnsentMessage[] = [];
  private readonly customer: Customer;
  private readonly storage: OutboxStorage;
  private readonly shelf: Shelf;
  private readonly delivery: Delivery;
  private readonly listeners = new Set<() => void>();
  private readonly startListeners = new Set<(sessionId: string, opening: Opening) => void>();
  private readonly busyLanes = new Set<string>();
  /** The starts that this tab has worked on, until it hears of their sessions. */
  private readonly ownStarts = new Map<string, Opening>();
  private readonly progress = new Map<string, number>();
  private readonly stopWatching?: () => void;
  private sent: MessageRecord[] = [];
  private helpTimer: ReturnType<typeof setTimeout> | undefined;
  private wasClosed = false;

  constructor(
    readonly client: Client,
    { customer, storage = new OutboxStorage(), askAfterMs = ASK_AFTER_MS }: OutboxOptions,
  ) {
    this.customer = customer;
    this.storage = storage;
    this.shelf = new Shelf(storage, customer);
    this.delivery = new Delivery(client, this.shelf, {
      askAfterMs,
      isClosed: () => this.isClosed,
      onProgress: ({ key }, fraction) => {
        this.progress.set(key, fraction);
        this.refresh();
      },
      onStored: (message) => {
        if (this.shelf.message(message.clientId)) this.sent = [...this.sent, message].slice(-MAX_SENT);
        this.drop(message);
      },
    });
    this.stopWatching = storage.watch?.(() => this.hearOtherTab());
    this.flush();
  }

  /** Tells of each change to a message or a draft. Returns the function that stops listening. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Tells of the session that a first message has made. Returns the function that stops listening. */
  onStart(listener: (sessionId: string, opening: Opening) => void): () => void {
    this.startListeners.add(listener);
    return () => this.startListeners.delete(listener);
  }

  draftOf(at: Address): Draft {
    return this.shelf.draft(placeOf(at));
  }

  setText(at: Address, text: string): void {
    this.putDraft(at, { ...this.draftOf(at), text });
  }

  /** Adds a file to the draft. It is uploaded when the message is sent. */
  attach(at: Address, bytes: Blob, name: string): void {
    if (this.isClosed) return;
    const file = { key: newClientId(), name: name.slice(-255), type: bytes.type, size: bytes.size };
    void this.shelf.putBytes(file, bytes).then(() => this.refresh());
    this.addToDraft(at, { text: '', files: [file] });
  }

  detach(at: Address, file: Attachment): void {
    const { text, files } = this.draftOf(at);
    this.shelf.removeBytes([file]);
    this.putDraft(at, { text, files: files.filter(({ key }) => key !== file.key) });
  }

  bytesOf(file: Attachment): Promise<Blob | undefined> {
    return this.shelf.bytes(file);
  }

  /** For when a new conversation has got its session, so that what is being typed in this tab follows it. */
  moveDraft(from: Address, to: Address): void {
    if (this.shelf.isOtherTabs(placeOf(from))) return;
    const draft = this.draftOf(from);
    this.putDraft(from, EMPTY_DRAFT);
    this.addToDraft(to, draft);
  }

  /** Sends the draft, or else `text` and leaves the draft. Throws, with nothing changed, if it is empty or too long. */
  send(to: Address, text?: string): void {
    const given = text === undefined ? this.draftOf(to) : { text, files: [] };
    const content = { text: given.text.trim(), files: given.files };
    if (this.isClosed) throw new ClientError('closed', 'The outbox is closed.');
    if (!content.text && content.files.length === 0)
      throw new ClientError('invalid', 'The message is empty.', { field: 'text' });
    if (content.text.length > MAX_TEXT_LENGTH)
      throw new ClientError('too_large', `A message can have ${MAX_TEXT_LENGTH} characters.`, { field: 'text' });
    // First, to make room in a storage that is nearly full.
    if (text === undefined) this.shelf.putDraft(placeOf(to), EMPTY_DRAFT);
    const address = typeof to === 'string' ? { sessionId: to } : { sessionId: null, start: this.startOf(to, content) };
    this.shelf.put({ ...content, ...address, clientId: newClientId(), queuedAt: this.nextTime() });
    this.flush();
  }

  /** Sends a held message after all. Its files are uploaded afresh, since the server keeps an unsent one only for a day. */
  retry(clientId: string): void {
    const message = this.shelf.message(clientId);
    if (!message?.reason) return;
    const files = message.files.map((file) => ({ ...file, id: undefined }));
    for (const { key } of files) this.progress.delete(key);
    this.shelf.put({ ...message, files, reason: undefined, queuedAt: this.nextTime() });
    this.flush();
  }

  /** Moves a held message into a draft, after whatever is there. */
  edit(clientId: string, at: Address): void {
    const message = this.shelf.message(clientId);
    if (!message?.reason) return;
    this.shelf.remove(clientId);
    this.addToDraft(at, { text: message.text, files: message.files.map((file) => ({ ...file, id: undefined })) });
    this.refresh();
  }

  /** Only a held message can be discarded. Any other may be on its way. */
  discard(clientId: string): void {
    const message = this.shelf.message(clientId);
    if (!message?.reason) return;
    this.drop(message);
    this.refresh();
  }

  /** Forgets the messages that a conversation's events show to be stored. */
  settle(stored: ReadonlySet<string | undefined>): void {
    if (!this.messages.some(({ clientId }) => stored.has(clientId))) return;
    for (const message of this.shelf.messages()) if (stored.has(message.clientId)) this.drop(message);
    this.sent = this.sent.filter(({ clientId }) => !stored.has(clientId));
    this.refresh();
  }

  /** Stops sending, and leaves everything in the storage for the next visit. */
  close(): void {
    this.wasClosed = true;
    clearTimeout(this.helpTimer);
    this.stopWatching?.();
  }

  /** For a sign-out: closes it, and removes all of this customer's drafts, messages and files. */
  clear(): Promise<void> {
    this.close();
    const forgetting = this.storage.forget(this.customer);
    this.sent = [];
    this.refresh();
    return forgetting;
  }

  private get isClosed(): boolean {
    return this.wasClosed || this.client.status === 'closed';
  }

  /** Later than every other message's, even within a millisecond or after the clock was set back. */
  private nextTime(): number {
    return Math.max(Date.now(), ...this.shelf.messages().map(({ queuedAt }) => queuedAt + 1));
  }

  /** A second message that is written before the session exists joins the first one's start. */
  private startOf({ entry, input }: Opening, content: Draft): Start {
    const begun = this.shelf.messages().filter(({ start }) => isSameOpening(start, { entry, input }));
    const clientId = begun.at(-1)?.start?.clientId ?? newClientId();
    // The request of the first one that goes gives the title.
    return { clientId, entry, input, metadata: metadataFor(content) };
  }

  private addToDraft(at: Address, added: Draft): void {
    const { text, files } = this.draftOf(at);
    this.putDraft(at, { text: [text, added.text].filter(Boolean).join('\n'), files: [...files, ...added.files] });
  }

  private putDraft(at: Address, draft: Draft): void {
    if (this.isClosed) return;
    this.shelf.putDraft(placeOf(at), draft);
    for (const listener of this.listeners) listener();
  }

  private drop({ clientId, files }: MessageRecord): void {
    this.shelf.remove(clientId);
    this.shelf.removeBytes(files);
    for (const { key } of files) this.progress.delete(key);
  }

  private flush(): void {
    this.refresh();
    for (const message of this.shelf.messages()) {
      const lane = laneOf(message);
      if (message.reason || this.busyLanes.has(lane) || this.isClosed) continue;
      this.busyLanes.add(lane);
      if (message.start) this.ownStarts.set(message.start.clientId, openingOf(message.start));
      void this.delivery.advance(message.clientId).then(() => {
        this.busyLanes.delete(lane);
        this.flush();
      });
    }
  }

  private hearOtherTab(): void {
    this.refresh();
    if (this.helpTimer !== undefined || !this.messages.some(({ status }) => status === 'sending')) return;
    this.helpTimer = setTimeout(() => {
      this.helpTimer = undefined;
      this.flush();
    }, OTHER_TAB_MS);
  }

  private refresh(): void {
    const viewOf = (message: MessageRecord, status: UnsentMessage['status']): UnsentMessage => {
      const { clientId, sessionId, text, reason } = message;
      const files = message.files.map((file) => ({
        ...file,
        progress: file.id ? 1 : (this.progress.get(file.key) ?? 0),
      }));
      const opening = message.start && openingOf(message.start);
      return { clientId, sessionId, opening, text, files, status, reason, isSaved: this.shelf.isSaved(message) };
    };
    this.messages = [
      ...this.sent.map((message) => viewOf(message, 'sent')),
      ...this.shelf.messages().map((message) => viewOf(message, message.reason ? 'held' : 'sending')),
    ];
    const started = this.shelf.started();
    const opening = started && this.ownStarts.get(started.startId);
    if (opening) {
      this.ownStarts.delete(started.startId);
      for (const listener of this.startListeners) listener(started.sessionId, opening);
    }
    for (const listener of this.listeners) listener();
  }
}
