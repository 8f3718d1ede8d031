import { type AGUIEvent, EventType, type Message } from '@ag-ui/core';
import type { Delta, JsonObject, SessionEvent, ThreadMessage } from '@app/protocol';

interface Said {
  id: string;
  role: 'user' | 'assistant';
  content: string;
  metadata?: JsonObject;
}

export const isOurAnswer = ({ id, role }: ThreadMessage): boolean =>
  role === 'assistant' && /^msg_[0-9a-f]{32}$/.test(id);

/** A customer's message keeps the id that its client gave it. */
export function threadMessageOf({ type, data }: SessionEvent): Said | undefined {
  switch (type) {
    case 'message.user':
      return { id: data.clientId ?? data.messageId, role: 'user', content: data.text, metadata: { files: data.files } };
    case 'message.assistant':
      return {
        id: data.messageId,
        role: 'assistant',
        content: data.text,
        metadata: { agent: data.agent, sources: data.sources },
      };
    case 'message.operator':
      return { id: data.messageId, role: 'assistant', content: data.text, metadata: { isPerson: true } };
    default:
      return undefined;
  }
}

/**
 * The messages that a client has, and the events that bring them in line with the session. AG-UI cannot take streamed text
 * back, so where ours turns out not to count, the client gets its whole list again without it.
 */
export class Thread {
  private readonly held: Map<string, ThreadMessage>;
  private readonly stored = new Set<string>();
  private writing: Said | undefined;
  /** Set while `held` has a correction that the client has not been sent. */
  private isMended = false;

  constructor(
    messages: ThreadMessage[],
    private readonly emit: (event: AGUIEvent) => void,
  ) {
    this.held = new Map(messages.map((message) => [message.id, message]));
  }

  /** A client that has none of the thread gets all of it, unless it is one that sends only its latest message. */
  catchUp(earlier: SessionEvent[], isUnread: boolean): void {
    const said = earlier.flatMap((event) => threadMessageOf(event) ?? []);
    for (const { id } of said) this.stored.add(id);
    const firstHeld = said.findIndex(({ id }) => this.held.has(id));
    const sendsOnlyLatest = firstHeld < 0 && [...this.held.values()].some(({ role }) => role === 'user');
    const unseen = isUnread ? said.findLastIndex(({ role }) => role === 'user') + 1 : said.length;
    for (const message of said.slice(sendsOnlyLatest ? unseen : Math.max(0, firstHeld))) this.add(message);
  }

  /** What else has happened since the last message that the client has. */
  eventsSince(earlier: SessionEvent[]): SessionEvent[] {
    const last = earlier.findLastIndex((event) => this.held.has(threadMessageOf(event)?.id ?? ''));
    return earlier.slice(last + 1).filter((event) => !threadMessageOf(event));
  }

  write({ messageId, offset, text }: Delta): void {
    if (this.writing && this.writing.id !== messageId) this.retract();
    if (!this.writing && offset === 0 && text && !this.held.has(messageId)) this.begin(messageId, 'assistant');
    // After a gap the rest comes with the stored message.
    if (this.writing?.content.length === offset) this.append(text);
  }

  add(message: Said): void {
    const { id, role, content, metadata } = message;
    this.stored.add(id);
    const isContinued = this.writing?.id === id && content.startsWith(this.writing.content);
    if (role === 'user' && (this.writing || this.held.has(id))) return;
    if (this.writing && !isContinued) this.retract();
    const copy = isContinued ? undefined : this.held.get(id);
    if (copy) {
      if (copy.content === content) return;
      this.held.set(id, { ...message });
      this.isMended = true;
      return;
    }
    const { content: sent } = this.writing ?? this.begin(id, role);
    this.append(content.slice(sent.length));
    this.held.set(id, { ...message });
    this.writing = undefined;
    this.emit({ type: EventType.TEXT_MESSAGE_END, messageId: id, metadata });
  }

  /** Takes back all that was streamed and never stored, in this run or in one that was cut off, and mends what differs. */
  settle(): void {
    if (this.writing) this.retract();
    const isVoid = (message: ThreadMessage): boolean => isOurAnswer(message) && !this.stored.has(message.id);
    const voided = [...this.held.values()].filter(isVoid);
    for (const { id } of voided) this.held.delete(id);
    if (voided.length > 0 || this.isMended) this.sendAll();
  }

  private begin(id: string, role: Said['role']): Said {
    this.emit({ type: EventType.TEXT_MESSAGE_START, messageId: id, role });
    return (this.writing = { id, role, content: '' });
  }

  private append(delta: string): void {
    if (!this.writing || delta === '') return;
    this.writing.content += delta;
    this.emit({ type: EventType.TEXT_MESSAGE_CONTENT, messageId: this.writing.id, delta });
  }

  private retract(): void {
    this.emit({ type: EventType.TEXT_MESSAGE_END, messageId: this.writing?.id ?? '', metadata: { isRetracted: true } });
    this.writing = undefined;
    this.sendAll();
  }

  private sendAll(): void {
    this.isMended = false;
    // The client's own go back as they came.
    this.emit({ type: EventType.MESSAGES_SNAPSHOT, messages: [...this.held.values()] as Message[] });
  }
}
