import { io, type Socket } from 'socket.io-client';
import type { Ack, ServerEvents, SocketReplies, SocketRequest, SocketRequestName } from '@app/protocol';
import { backoffMs } from '../backoff.js';
import { ClientError, unreachable } from '../error.js';
import { tokenFrom, type TokenSource } from '../token.js';

/** `unauthenticated`: the token was refused. For a token from a function, so was the next; it is asked again now and then. */
export type ConnectionStatus = 'connecting' | 'online' | 'offline' | 'unauthenticated' | 'closed';

const ACK_TIMEOUT_MS = 60_000;

/** One socket, which connects when first needed and from then on reconnects until it is closed. */
export class Connection {
  status: ConnectionStatus = 'connecting';
  readonly socket: Socket<ServerEvents, Record<string, (payload: object, ack: (reply: unknown) => void) => void>>;
  private readonly listeners = new Set<(status: ConnectionStatus) => void>();
  private isStarted = false;
  private failures = 0;
  private presented: string | undefined;
  /** The latest token that the server turned down, until it accepts one. */
  private refused: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    url: string,
    private readonly token: TokenSource,
    private readonly cookie?: string,
  ) {
    const { origin, pathname } = new URL(`${url}/socket.io`);
    this.socket = io(origin, {
      path: pathname,
      // Polling needs sticky sessions, which a cluster does not have.
      transports: ['websocket'],
      // socket.io's own reconnection gives up after a refused handshake, and after the server has closed the socket.
      reconnection: false,
      autoConnect: false,
      forceNew: true,
    });
    this.socket.on('connect', () => {
      this.failures = 0;
      this.refused = undefined;
      this.moveTo('online');
    });
    this.socket.on('disconnect', () => this.reconnect('offline'));
    this.socket.on('connect_error', ({ data }: Error & { data?: { code?: string } }) =>
      data?.code === 'unauthenticated' ? this.onRefusal() : this.reconnect('offline'),
    );
  }

  /** Returns the function that stops listening. */
  onStatus(listener: (status: ConnectionStatus) => void): () => void {
    this.listeners.add(listener);
    if (!this.isStarted) this.connect();
    return () => this.listeners.delete(listener);
  }

  /** Nothing is buffered while offline: whoever needs a request repeated repeats it on the next connection. */
  async ask<Name extends SocketRequestName>(name: Name, request: SocketRequest<Name>): Promise<SocketReplies[Name]> {
    if (!this.socket.connected) throw unreachable();
    const ack = await new Promise<Ack<SocketReplies[Name]>>((resolve, reject) => {
      this.socket.timeout(ACK_TIMEOUT_MS).emit<string>(name, request, (error, reply) => {
        if (error) reject(unreachable(error));
        else resolve(reply as Ack<SocketReplies[Name]>);
      });
    });
    if (ack.ok) return ack;
    throw new ClientError(ack.error.code, ack.error.message, { field: ack.error.field, errors: ack.error.errors });
  }

  /** Ends the present connection, if there is one. A new one follows. */
  drop(): void {
    if (this.socket.connected) this.socket.disconnect();
  }

  close(): void {
    this.moveTo('closed');
    clearTimeout(this.timer);
    this.socket.disconnect();
  }

  private connect(): void {
    this.isStarted = true;
    tokenFrom(this.token, this.refused).then(
      (token) => {
        if (this.status === 'closed') return;
        this.presented = token;
        this.socket.auth = { token, cookie: this.cookie };
        this.socket.connect();
      },
      () => this.reconnect('offline'),
    );
  }

  /** A cached token that has expired is routine, so listeners hear nothing unless its replacement fails too. */
  private onRefusal(): void {
    const canRefresh = this.refused === undefined && typeof this.token === 'function';
    this.refused = this.presented;
    if (canRefresh) this.connect();
    else this.reconnect('unauthenticated');
  }

  private reconnect(status: 'offline' | 'unauthenticated'): void {
    clearTimeout(this.timer);
    this.moveTo(status);
    if (this.status === 'closed' || (status === 'unauthenticated' && typeof this.token === 'string')) return;
    this.timer = setTimeout(() => this.connect(), backoffMs(this.failures++));
  }

  private moveTo(status: ConnectionStatus): void {
    if (this.status === status || this.status === 'closed') return;
    this.status = status;
    for (const listener of this.listeners) listener(status);
  }
}
