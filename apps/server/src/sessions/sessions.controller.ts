import { Controller, Param } from '@nestjs/common';
import { SessionService } from '@app/engine';
import type { EventQuery, Feedback, MessageReceipt, NewMessage, NewSession, Page, Session } from '@app/protocol';
import type { SessionEvent, SessionQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class SessionsController {
  constructor(private readonly sessions: SessionService) {}

  @Endpoint('POST /v1/sessions')
  create(@Caller() user: User, @Input() body: NewSession): Promise<Session> {
    return this.sessions.create(user, body);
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

  @Endpoint('POST /v1/sessions/:id/stop')
  stop(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.sessions.stop(user, id);
  }

  @Endpoint('POST /v1/sessions/:id/cancel')
  cancel(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.sessions.cancel(user, id);
  }
}
