import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import type { AgentSummary, MessageReceipt, NewMessage, Page, Release, Session, User } from '@app/protocol';
import {
  agentSummarySchema,
  messageReceiptSchema,
  newMessageSchema,
  pageSchema,
  releaseSchema,
  sessionSchema,
} from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'operators';

@Controller()
export class TakeoverController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'POST /v1/sessions/:id/takeover',
    summary: 'Take a session from its agents',
    who,
    reply: sessionSchema,
  })
  takeOver(@Caller() user: User, @Param('id') id: string): Promise<Session> {
    return this.engine.takeovers.takeOver(user, id);
  }

  @Endpoint({
    route: 'POST /v1/sessions/:id/replies',
    summary: 'Speak to the customer during a takeover',
    who,
    status: 201,
    body: newMessageSchema,
    reply: messageReceiptSchema,
  })
  reply(@Caller() user: User, @Param('id') id: string, @Input() body: NewMessage): Promise<MessageReceipt> {
    return this.engine.takeovers.reply(user, id, body);
  }

  @Endpoint({
    route: 'POST /v1/sessions/:id/release',
    summary: 'Hand a session back to an agent',
    who,
    body: releaseSchema,
    reply: sessionSchema,
  })
  release(@Caller() user: User, @Param('id') id: string, @Input() body: Release): Promise<Session> {
    return this.engine.takeovers.release(user, id, body);
  }

  @Endpoint({
    route: 'GET /v1/agents',
    summary: 'List the agents that a session can be handed back to',
    who,
    reply: pageSchema(agentSummarySchema),
  })
  agents(@Caller() user: User): Page<AgentSummary> {
    return this.engine.takeovers.agents(user);
  }
}
