import { Controller, Param } from '@nestjs/common';
import { KeyService } from '@app/identity';
import type { ApiKey, MadeApiKey, NewApiKey, Page, PageQuery, ReasonQuery, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class KeysController {
  constructor(private readonly keys: KeyService) {}

  @Endpoint('GET /v1/keys')
  list(@Caller() user: User, @Input() page: PageQuery): Promise<Page<ApiKey>> {
    return this.keys.list(user, page);
  }

  @Endpoint('POST /v1/keys')
  create(@Caller() user: User, @Input() body: NewApiKey): Promise<MadeApiKey> {
    return this.keys.create(user, body);
  }

  @Endpoint('DELETE /v1/keys/:id')
  revoke(@Caller() user: User, @Param('id') id: string, @Input() query: ReasonQuery): Promise<ApiKey> {
    return this.keys.revoke(user, id, query);
  }
}
