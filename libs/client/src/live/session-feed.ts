import type { SessionEvent } from '@app/protocol';
import { type Conversation, EMPTY_CONVERSATION } from '../conversation/conversation.js';
import { applyDelta } from '../conversation/deltas.js';
import { applyEvent } from '../conversation/events.js';
import { Lanes } from '../lanes.js';
import type { Connection } from './connection.js';
import { keepInSync } from './keep-in-sync.js';

export interface SessionListener {
  /** First called when all that is stored has arrived, then at each change. */
  onChange?: (conversation: Conversation) => void;
  /** Each event once and in order. Whoever joins a session that this client already follows gets only later ones. */
  onEvent?: (event: SessionEvent) => void;
  /** The session cannot be followed, for instance because it does not exist. */
  onError: (error: Error) => void;
}

interface Channel {
  conversation: Conversation;
  listeners: Set<SessionListener>;
  /** Until it has asked, whatever arrives is the tail of an earlier subscription, and would leave a gap. */
  hasAsked: boolean;
  hasCaughtUp: boolean;
  error?: Error;
  stop: () => void;
}

/** Follows sessions. The server keeps one subscription per socket and session, so listeners share it. */
export class SessionFeed {
  private readonly channels = new Map<string, Channel>();
  private readonly lanes = new Lanes();

  constructor(private readonly connection: Connection) {
    connection.socket.on('event', (event) => {
      const channel = this.channels.get(event.sessionId);
      if (!channel?.hasAsked || event.seq <= channel.conversation.seq) return;
      this.show(channel, applyEvent(channel.conversation, event));
      for (const listener of channel.listeners) listener.onEvent?.(event);
    });
    connection.socket.on('delta', (delta) => {
      const channel = this.channels.get(delta.sessionId);
      if (channel?.hasAsked) this.show(channel, applyDelta(channel.conversation, delta));
    });
  }

  follow(sessionId: string, listener: SessionListener): () => void {
    const channel = this.channels.get(sessionId) ?? this.open(sessionId);
    channel.listeners.add(listener);
    if (channel.error) listener.onError(channel.error);
    else if (channel.hasCaughtUp) listener.onChange?.(channel.conversation);
    return () => {
      if (channel.listeners.delete(listener) && channel.listeners.size === 0) this.leave(sessionId, channel);
    };
  }

  private open(sessionId: string): Channel {
    const subscribe = async (): Promise<void> => {
      if (channel.listeners.size === 0) return;
      channel.hasAsked = true;
      await this.connection.ask('session:subscribe', { sessionId, after: channel.conversation.seq, reportsSeen: true });
      Object.assign(channel, { hasCaughtUp: true, error: undefined });
      this.show(channel, channel.conversation);
    };
    const channel: Channel = {
      conversation: EMPTY_CONVERSATION,
      listeners: new Set(),
      hasAsked: false,
      hasCaughtUp: false,
      stop: keepInSync(this.connection, {
        run: () => this.lanes.run(sessionId, subscribe),
        onError: (error) => {
          channel.error = error;
          for (const listener of channel.listeners) listener.onError(error);
        },
      }),
    };
    this.channels.set(sessionId, channel);
    return channel;
  }

  private leave(sessionId: string, channel: Channel): void {
    channel.stop();
    this.channels.delete(sessionId);
    this.lanes
      .run(sessionId, () => this.connection.ask('session:unsubscribe', { sessionId }))
      // A subscription ends with its connection, so dropping that is the other way to end it.
      .catch(() => this.connection.drop());
  }

  private show(channel: Channel, conversation: Conversation): void {
    channel.conversation = conversation;
    if (channel.hasCaughtUp) for (const listener of channel.listeners) listener.onChange?.(conversation);
  }
}
