import { EventEmitter, once } from 'node:events';
import { type AGUIEvent, EventType, type Interrupt } from '@ag-ui/core';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { ApprovalService, eventView, Log, SessionService } from '@app/engine';
import { allItems, type Approval, type Session, type SessionEvent } from '@app/protocol';
import { refusalOf } from '../refusal-of.js';
import type { Follower } from '../socket/peer.js';
import { SessionFeed } from '../socket/session.feed.js';
import type { Run } from './run-intake.js';
import { Thread, threadMessageOf } from './thread.js';

/** A session can come to rest with no event that its customer sees. Each look also keeps proxies from timing out. */
const LOOK_MS = 2000;

/** As for a socket. The client's next run brings what it missed. */
const MAX_BACKLOG = 8_000_000;

const ANSWER_SCHEMA = { type: 'object', properties: { approved: { type: 'boolean' } }, required: ['approved'] };

function interruptOf({ id, tool, target, arguments: args, summary, preview, expiresAt }: Approval): Interrupt {
  return {
    id,
    reason: 'confirmation',
    message: summary ?? preview?.summary,
    responseSchema: ANSWER_SCHEMA,
    expiresAt: expiresAt ?? undefined,
    metadata: { tool, target, arguments: args },
  };
}

/** Sends the customer's view of a session as one AG-UI run, until the session has no work left. */
@Injectable()
export class RunStreams {
  constructor(
    private readonly sessions: SessionService,
    private readonly approvals: ApprovalService,
    private readonly feed: SessionFeed,
    private readonly log: Log,
  ) {}

  /** If the client leaves, the work goes on, and its next run brings the answer. */
  async stream(run: Run, response: Response): Promise<void> {
    const { threadId, runId } = run.input;
    const emit = (event: AGUIEvent): void => {
      if (response.writableLength > MAX_BACKLOG) response.destroy();
      else response.write(`data: ${JSON.stringify(event)}\n\n`);
    };
    response.status(200).type('text/event-stream').set('x-accel-buffering', 'no');
    emit({ type: EventType.RUN_STARTED, threadId, runId, protocolVersion: '1.0' });
    try {
      const { session, lastEnding } = await this.follow(run, response, emit);
      if (lastEnding?.type === 'run.failed') emit({ type: EventType.RUN_ERROR, ...lastEnding.data });
      else {
        const interrupts = await this.interruptsOf(run);
        const outcome =
          interrupts.length > 0 ? ({ type: 'interrupt', interrupts } as const) : ({ type: 'success' } as const);
        const result = { sessionId: session.id, status: session.status };
        emit({ type: EventType.RUN_FINISHED, threadId, runId, outcome, result });
      }
    } catch (error) {
      const { code, message } = refusalOf(error, this.log);
      emit({ type: EventType.RUN_ERROR, code, message });
    }
    response.end();
  }

  private async follow(
    { user, input, session: { id, unread }, earlier, hasMessage }: Run,
    response: Response,
    emit: (event: AGUIEvent) => void,
  ): Promise<{ session: Session; lastEnding?: SessionEvent }> {
    const thread = new Thread(input.messages, emit);
    const news = new EventEmitter();
    let lastEnding: SessionEvent | undefined;
    const tell = ({ type, data, seq }: SessionEvent): void =>
      emit({ type: EventType.CUSTOM, name: type, value: data, metadata: { seq } });
    const onEvent = (event: SessionEvent): void => {
      const message = threadMessageOf(event);
      if (message) thread.add(message);
      else tell(event);
      if (event.type === 'run.failed' || event.type === 'run.completed') lastEnding = event;
      news.emit('any');
    };
    const follower: Follower = {
      user,
      get isConnected() {
        return !response.destroyed;
      },
      untilReady: async () => undefined,
      send(name, sent) {
        // An operator has the staff's view even of their own session.
        const event = name === 'event' ? eventView(sent, 'customer') : thread.write(sent);
        if (event) onEvent(event);
      },
    };
    const looks = setInterval(() => {
      response.write(':\n\n');
      news.emit('any');
    }, LOOK_MS);
    try {
      const missed = hasMessage ? [] : thread.eventsSince(earlier);
      for (const event of missed.flatMap((one) => eventView(one, 'customer') ?? [])) tell(event);
      thread.catchUp(earlier, unread);
      await this.feed.subscribe(follower, id, earlier.at(-1)?.seq ?? 0);
      const session = await this.atRest(follower, id, news);
      const { seq } = await this.sessions.access(user, id);
      await this.feed.reach(follower, id, seq);
      if (follower.isConnected) await this.sessions.see(user, id, { seq });
      return { session, lastEnding };
    } finally {
      clearInterval(looks);
      this.feed.forget(follower);
      thread.settle();
    }
  }

  private async atRest(follower: Follower, id: string, news: EventEmitter): Promise<Session> {
    for (;;) {
      const next = once(news, 'any');
      const session = await this.sessions.get(follower.user, id);
      if (session.status !== 'running' || !follower.isConnected) return session;
      await next;
    }
  }

  private async interruptsOf({ user, session }: Run): Promise<Interrupt[]> {
    const open = await allItems((cursor) =>
      this.approvals.list(user, { sessionId: session.id, status: 'pending', cursor, limit: 100 }),
    );
    return open.filter(({ action }) => action === 'confirm').map(interruptOf);
  }
}
