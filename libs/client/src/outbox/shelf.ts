import type { Customer, OutboxStorage } from '../storage/outbox-storage.js';
import { type Attachment, type Draft, EMPTY_DRAFT, type MessageRecord, type Started } from './records.js';
import { isDraft, isMessageRecord, isStarted, parseStored } from './records.js';

/**
 * One customer's records. Each has a key of its own, so that two tabs never overwrite each other's, and each read goes
 * to the storage, so that a tab acts on what another has done.
 */
export class Shelf {
  private readonly prefix: string;
  private readonly drafts = new Map<string, { stored: string | null; draft: Draft; isOtherTabs: boolean }>();

  constructor(
    private readonly storage: OutboxStorage,
    customer: Customer,
  ) {
    this.prefix = storage.prefixOf(customer);
  }

  /** Oldest first. */
  messages(): MessageRecord[] {
    const { text } = this.storage;
    return text
      .keys()
      .filter((key) => key.startsWith(this.keyOf('message', '')))
      .flatMap((key) => parseStored(text.get(key), isMessageRecord) ?? [])
      .sort((one, other) => one.queuedAt - other.queuedAt || (one.clientId < other.clientId ? -1 : 1));
  }

  message(clientId: string): MessageRecord | undefined {
    return parseStored(this.storage.text.get(this.keyOf('message', clientId)), isMessageRecord);
  }

  put(message: MessageRecord): void {
    this.storage.text.set(this.keyOf('message', message.clientId), JSON.stringify(message));
  }

  /** Never brings back one that was sent, discarded or signed out of meanwhile. */
  change(clientId: string, change: Partial<MessageRecord>): void {
    const message = this.message(clientId);
    if (message) this.put({ ...message, ...change });
  }

  remove(clientId: string): void {
    this.storage.text.remove(this.keyOf('message', clientId));
  }

  isSaved({ clientId, files }: MessageRecord): boolean {
    const areFilesSaved = files.every(({ key }) => this.storage.files.isSaved(this.keyOf('file', key)));
    return areFilesSaved && this.storage.text.isSaved(this.keyOf('message', clientId));
  }

  /** The same object for as long as it has not changed. */
  draft(place: string): Draft {
    const stored = this.storage.text.get(this.keyOf('draft', place));
    const known = this.drafts.get(place);
    if (known?.stored === stored) return known.draft;
    const draft = parseStored(stored, isDraft) ?? EMPTY_DRAFT;
    this.drafts.set(place, { stored, draft, isOtherTabs: known !== undefined });
    return draft;
  }

  putDraft(place: string, { text, files }: Draft): void {
    const key = this.keyOf('draft', place);
    if (text === '' && files.length === 0) this.storage.text.remove(key);
    else this.storage.text.set(key, JSON.stringify({ text, files }));
    this.drafts.delete(place);
    this.draft(place);
  }

  /** Whether it was last changed in another tab. */
  isOtherTabs(place: string): boolean {
    this.draft(place);
    return this.drafts.get(place)?.isOtherTabs === true;
  }

  /** The latest start that any tab has seen through. */
  started(): Started | undefined {
    return parseStored(this.storage.text.get(this.keyOf('started', '')), isStarted);
  }

  putStarted(started: Started): void {
    this.storage.text.set(this.keyOf('started', ''), JSON.stringify(started));
  }

  bytes({ key }: Attachment): Promise<Blob | undefined> {
    return this.storage.files.get(this.keyOf('file', key));
  }

  putBytes({ key }: Attachment, bytes: Blob): Promise<void> {
    return this.storage.files.set(this.keyOf('file', key), bytes);
  }

  removeBytes(files: readonly Attachment[]): void {
    for (const { key } of files) void this.storage.files.remove(this.keyOf('file', key));
  }

  private keyOf(kind: 'message' | 'draft' | 'started' | 'file', name: string): string {
    return `${this.prefix}${kind}.${name}`;
  }
}
