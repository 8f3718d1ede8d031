import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import type { EventQuery, MessageReceipt, NewMessage, NewSession, Page, Session } from '@app/protocol';
import type { Feedback, SessionEvent, SessionQuery, User } from '@app/protocol';
import { eventQuerySchema, eventSchema, messageReceiptSchema, newMessageSchema, newSessionSchema } from '@app/protocol';
import { feedbackSchema, pageSchema, sessionQuerySchema, sessionSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const READERS = "the session's customer, operators, and reviewers once it has had a card";

@Controller()
export class SessionsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'POST /v1/sessions',
    summary: 'Start a session',
    who: 'anyone with a token',
    status: 201,
    body: newSessionSchema,
    reply: sessionSchema,
  })
  create(@Caller() user: User, @Input() body: NewSession): Promise<Session> {
    return this.engine.sessions.create(user, body);
  }

  @Endpoint({
    route: 'GET /v1/sessions',
    summary: 'List the sessions that the caller may read, newest first',
    who: 'anyone with a token',
    query: sessionQuerySchema,
    reply: pageSchema(sessionSchema),
  })
  list(@Caller() user: User, @Input() query: SessionQuery): Promise<Page<Session>> {
    return this.engine.sessions.list(user, query);
  }

  @Endpoint({ route: 'GET /v1/sessions/:id', summary: 'Read a session', who: READERS, reply: sessionSchema })
  get(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.engine.sessions.get(user, id);
  }

  @Endpoint({
    route: 'GET /v1/sessions/:id/events',
    summary: 'Read events, oldest first; an empty page is the end',
    who: READERS,
    query: eventQuerySchema,
    reply: pageSchema(eventSchema),
  })
  events(@Caller() user: User, @Param('id') id: string, @Input() query: EventQuery): Promise<Page<SessionEvent>> {
    return this.engine.sessions.events(user, id, query);
  }

  @Endpoint({
    route: 'POST /v1/sessions/:id/messages',
    summary: 'Send a message; a repeated clientId gives the first reply again',
    who: "the session's customer",
    status: 202,
    body: newMessageSchema,
    reply: messageReceiptSchema,
  })
  send(@Caller() user: User, @Param('id') id: string, @Input() body: NewMessage): Promise<MessageReceipt> {
    return this.engine.sessions.send(user, id, body);
  }

  @Endpoint({
    route: 'POST /v1/sessions/:id/feedback',
    summary: 'Rate an answer; the latest rating counts',
    who: "the session's customer",
    status: 204,
    body: feedbackSchema,
  })
  rate(@Caller() user: User, @Param('id') id: string, @Input() body: Feedback): Promise<void> {
    return this.engine.sessions.rate(user, id, body);
  }

  @Endpoint({
    route: 'POST /v1/sessions/:id/stop',
    summary: 'Stop the answer under way, and leave cards open',
    who: "the session's customer and operators",
    reply: sessionSchema,
  })
  stop(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.engine.sessions.stop(user, id);
  }

  @Endpoint({
    route: 'POST /v1/sessions/:id/cancel',
    summary: 'Stop, withdraw open cards, and void approved calls that have not started',
    who: "the session's customer and operators",
    reply: sessionSchema,
  })
  cancel(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.engine.sessions.cancel(user, id);
  }
}
