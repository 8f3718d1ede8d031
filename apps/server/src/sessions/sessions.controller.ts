import { Controller, Inject, Param } from '@nestjs/common';
import type { Settings } from '@app/config';
import { SessionService } from '@app/engine';
import { namedCustomer } from '@app/identity';
import type { EventQuery, Feedback, MessageReceipt, NewMessage, NewSession, Page, Seen, Session } from '@app/protocol';
import type { SessionEvent, SessionQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { SETTINGS } from '../core.module.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class SessionsController {
  constructor(
    private readonly sessions: SessionService,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Endpoint('POST /v1/sessions')
  create(@Caller() user: User, @Input() body: NewSession): Promise<Session> {
    return this.sessions.create(user, body, body.for && namedCustomer(user, body.for, this.settings.auth));
  }

  @Endpoint('GET /v1/sessions')
  list(@Caller() user: User, @Input() query: SessionQuery): Promise<Page<Session>> {
    return this.sessions.list(user, query);
  }

  @Endpoint('GET /v1/sessions/:id')
  get(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.sessions.get(user, id);
  }

  @Endpoint('GET /v1/sessions/:id/events')
  events(@Caller() user: User, @Param('id') id: string, @Input() query: EventQuery): Promise<Page<SessionEvent>> {
    return this.sessions.events(user, id, query);
  }

  @Endpoint('POST /v1/sessions/:id/messages')
  send(@Caller() user: User, @Param('id') id: string, @Input() body: NewMessage): Promise<MessageReceipt> {
    return this.sessions.send(user, id, body);
  }

  @Endpoint('POST /v1/sessions/:id/feedback')
  rate(@Caller() user: User, @Param('id') id: string, @Input() body: Feedback): Promise<void> {
    return this.sessions.rate(user, id, body);
  }

  @Endpoint('POST /v1/sessions/:id/seen')
  see(@Caller() user: User, @Param('id') id: string, @Input() body: Seen): Promise<void> {
    return this.sessions.see(user, id, body);
  }

  @Endpoint('POST /v1/sessions/:id/stop')
  stop(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.sessions.stop(user, id);
  }

  @Endpoint('POST /v1/sessions/:id/cancel')
  cancel(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.sessions.cancel(user, id);
  }
}
