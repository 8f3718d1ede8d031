import { Controller, Param } from '@nestjs/common';
import { TakeoverService } from '@app/engine';
import type {
  AgentSummary,
  MessageReceipt,
  NewReply,
  Page,
  Release,
  Seen,
  Session,
  Takeover,
  User,
} from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class TakeoverController {
  constructor(private readonly takeovers: TakeoverService) {}

  @Endpoint('POST /v1/sessions/:id/takeover')
  takeOver(@Caller() user: User, @Param('id') id: string, @Input() body: Takeover): Promise<Session> {
    return this.takeovers.takeOver(user, id, body);
  }

  @Endpoint('POST /v1/sessions/:id/read')
  markRead(@Caller() user: User, @Param('id') id: string, @Input() body: Seen): Promise<void> {
    return this.takeovers.markRead(user, id, body);
  }

  @Endpoint('POST /v1/sessions/:id/replies')
  reply(@Caller() user: User, @Param('id') id: string, @Input() body: NewReply): Promise<MessageReceipt> {
    return this.takeovers.reply(user, id, body);
  }

  @Endpoint('POST /v1/sessions/:id/release')
  release(@Caller() user: User, @Param('id') id: string, @Input() body: Release): Promise<Session> {
    return this.takeovers.release(user, id, body);
  }

  @Endpoint('GET /v1/agents')
  agents(@Caller() user: User): Page<AgentSummary> {
    return this.takeovers.agents(user);
  }
}
