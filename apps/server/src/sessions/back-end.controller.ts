import { Controller, Param } from '@nestjs/common';
import { BackEndService } from '@app/engine';
import type { DeferredResult, MessageReceipt, NewSignal, ResultReceipt, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class BackEndController {
  constructor(private readonly backEnd: BackEndService) {}

  @Endpoint('POST /v1/sessions/:id/signals')
  signal(@Caller() user: User, @Param('id') id: string, @Input() body: NewSignal): Promise<MessageReceipt> {
    return this.backEnd.signal(user, id, body);
  }

  @Endpoint('POST /v1/calls/:callId/result')
  complete(
    @Caller() user: User,
    @Param('callId') callId: string,
    @Input() body: DeferredResult,
  ): Promise<ResultReceipt> {
    return this.backEnd.complete(user, callId, body);
  }
}
