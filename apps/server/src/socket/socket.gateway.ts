import { type OnGatewayConnection, type OnGatewayInit, SubscribeMessage, WebSocketGateway } from '@nestjs/websockets';
import type { Server, Socket } from 'socket.io';
import { ApprovalService, Log, SessionService } from '@app/engine';
import type { Admission } from '@app/identity';
import { type Ack, type SocketReplies, type SocketRequest, type SocketRequestName, parseInput } from '@app/protocol';
import { Refusal, socketRequestSchemas } from '@app/protocol';
import { Callers } from '../auth/callers.js';
import { RequestLimiter } from '../auth/request-limiter.js';
import { refusalOf } from '../refusal-of.js';
import { AllSessionsFeed } from './all-sessions.feed.js';
import { ApprovalFeed } from './approval.feed.js';
import { Peer } from './peer.js';
import { SessionFeed } from './session.feed.js';
import { watchAdmission } from './watch-admission.js';

type Reply<Name extends SocketRequestName> = Promise<Ack<SocketReplies[Name]>>;

@WebSocketGateway()
export class SocketGateway implements OnGatewayInit<Server>, OnGatewayConnection<Socket> {
  private readonly identities = new WeakMap<Socket, Admission>();
  private readonly peers = new WeakMap<Socket, { peer: Peer; recheck: () => Promise<void> }>();
  private readonly lastMessages = new WeakMap<Socket, Promise<unknown>>();

  constructor(
    private readonly log: Log,
    private readonly sessions: SessionService,
    private readonly approvals: ApprovalService,
    private readonly callers: Callers,
    private readonly limiter: RequestLimiter,
    private readonly sessionFeed: SessionFeed,
    private readonly approvalFeed: ApprovalFeed,
    private readonly allSessionsFeed: AllSessionsFeed,
  ) {}

  afterInit(server: Server): void {
    server.use((socket, next) => {
      this.callers.ofHandshake(socket.handshake).then(
        (identity) => {
          this.identities.set(socket, identity);
          next();
        },
        (error: unknown) => {
          const { code, message } = refusalOf(error, this.log);
          next(Object.assign(new Error(message), { data: { code } }));
        },
      );
    });
  }

  handleConnection(socket: Socket): void {
    const identity = this.identities.get(socket);
    if (!identity) return void socket.disconnect(true);
    const peer = new Peer(socket, identity.user);
    this.peers.set(socket, { peer, recheck: watchAdmission(socket, identity, this.log) });
    socket.on('disconnect', () => {
      for (const feed of [this.sessionFeed, this.approvalFeed, this.allSessionsFeed]) feed.forget(peer);
    });
    socket.onAny((name: string, ...rest: unknown[]) => {
      const acknowledge = rest.at(-1);
      if (Object.hasOwn(socketRequestSchemas, name) || typeof acknowledge !== 'function') return;
      acknowledge(this.refuse(new Refusal('invalid', 'There is no event of that name.')));
    });
  }

  @SubscribeMessage('session:subscribe')
  subscribe(socket: Socket, payload: unknown): Reply<'session:subscribe'> {
    return this.answer(socket, 'session:subscribe', payload, async (peer, { sessionId, after, reportsSeen }) => {
      await this.sessionFeed.subscribe(peer, sessionId, after, { isOnScreen: !reportsSeen });
      return {};
    });
  }

  @SubscribeMessage('session:unsubscribe')
  unsubscribe(socket: Socket, payload: unknown): Reply<'session:unsubscribe'> {
    return this.answer(socket, 'session:unsubscribe', payload, (peer, { sessionId }) => {
      this.sessionFeed.unsubscribe(peer, sessionId);
      return {};
    });
  }

  /** One after another, so that messages are stored in the order in which they were sent. */
  @SubscribeMessage('message:send')
  send(socket: Socket, payload: unknown): Reply<'message:send'> {
    const previous = this.lastMessages.get(socket);
    const reply = this.answer(socket, 'message:send', payload, async ({ user }, { sessionId, ...message }) => {
      await previous;
      return this.sessions.send(user, sessionId, message);
    });
    this.lastMessages.set(
      socket,
      Promise.all([previous, reply]).then(() => undefined),
    );
    return reply;
  }

  @SubscribeMessage('approvals:subscribe')
  watchCards(socket: Socket, payload: unknown): Reply<'approvals:subscribe'> {
    return this.answer(socket, 'approvals:subscribe', payload, (peer) => this.approvalFeed.subscribe(peer));
  }

  @SubscribeMessage('approval:decide')
  decide(socket: Socket, payload: unknown): Reply<'approval:decide'> {
    return this.answer(socket, 'approval:decide', payload, async ({ user }, { approvalId, ...decision }) => ({
      approval: await this.approvals.decide(user, approvalId, decision, 'socket'),
    }));
  }

  @SubscribeMessage('approval:look')
  look(socket: Socket, payload: unknown): Reply<'approval:look'> {
    return this.answer(socket, 'approval:look', payload, async ({ user }, { approvalId }) => {
      await this.approvals.look(user, approvalId);
      return {};
    });
  }

  @SubscribeMessage('sessions:subscribe')
  watchSessions(socket: Socket, payload: unknown): Reply<'sessions:subscribe'> {
    return this.answer(socket, 'sessions:subscribe', payload, (peer, { own = false }) =>
      this.allSessionsFeed.subscribe(peer, own),
    );
  }

  private async answer<Name extends SocketRequestName>(
    socket: Socket,
    name: Name,
    payload: unknown,
    handle: (peer: Peer, request: SocketRequest<Name>) => SocketReplies[Name] | Promise<SocketReplies[Name]>,
  ): Reply<Name> {
    try {
      const { peer, recheck } = this.peers.get(socket) ?? {};
      if (!peer || !recheck) throw new Refusal('unauthenticated', 'Send a token.');
      await recheck();
      await this.limiter.admit(peer.user);
      const request = parseInput(socketRequestSchemas[name], payload ?? {}) as SocketRequest<Name>;
      return { ok: true, ...(await handle(peer, request)) };
    } catch (error) {
      return this.refuse(error);
    }
  }

  private refuse(error: unknown): Ack<never> {
    const { code, message, details } = refusalOf(error, this.log);
    return { ok: false, error: { code, message, field: details.field, errors: details.errors } };
  }
}
