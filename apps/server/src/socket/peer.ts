import type { Socket } from 'socket.io';
import type { Delta, ServerEvents, SessionEvent, User } from '@app/protocol';

/** Past this, a sender that can wait does. */
const BUSY_LENGTH = 256_000;
/**
 * Past this, the connection is dropped. The client reconnects and catches up from the table, at its own pace. The longest
 * packet does not count, or one large event would drop it again at every try.
 */
const MAX_LENGTH = 8_000_000;

/** Whoever follows a session's events: a socket, or an HTTP stream. */
export type Follower = Pick<Peer, 'user' | 'isConnected' | 'untilReady'> & {
  send(...sent: ['event', SessionEvent] | ['delta', Delta]): void;
};

/** A signed-in socket, with a bound on what may pile up for it. */
export class Peer {
  private backlog = 0;
  private longestPacket = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly socket: Socket,
    readonly user: User,
  ) {
    const { conn } = socket;
    conn.on('packetCreate', ({ data }: { data?: { length?: number } }) => {
      this.backlog += data?.length ?? 0;
      this.longestPacket = Math.max(this.longestPacket, data?.length ?? 0);
      if (this.backlog - this.longestPacket > MAX_LENGTH) conn.close(true);
    });
    // The transport takes the next batch only once the last has left the process.
    conn.on('drain', () => this.release());
    socket.on('disconnect', () => this.release());
  }

  get isConnected(): boolean {
    return this.socket.connected;
  }

  get isBusy(): boolean {
    return this.backlog > BUSY_LENGTH && this.isConnected;
  }

  send<Name extends keyof ServerEvents>(name: Name, payload: Parameters<ServerEvents[Name]>[0]): void {
    this.socket.emit<string>(name, payload);
  }

  async untilReady(): Promise<void> {
    if (this.isBusy) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  private release(): void {
    this.backlog = 0;
    this.longestPacket = 0;
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
