import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import type { ApiKey, MadeApiKey, NewApiKey, Page, PageQuery, User } from '@app/protocol';
import { apiKeySchema, madeApiKeySchema, newApiKeySchema, pageQuerySchema, pageSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'admins';

@Controller()
export class KeysController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/keys',
    summary: 'List API keys, oldest first',
    who,
    query: pageQuerySchema,
    reply: pageSchema(apiKeySchema),
  })
  list(@Caller() user: User, @Input() page: PageQuery): Promise<Page<ApiKey>> {
    return this.engine.keys.list(user, page);
  }

  @Endpoint({
    route: 'POST /v1/keys',
    summary: 'Make an API key, which is shown once',
    who,
    status: 201,
    body: newApiKeySchema,
    reply: madeApiKeySchema,
  })
  create(@Caller() user: User, @Input() body: NewApiKey): Promise<MadeApiKey> {
    return this.engine.keys.create(user, body);
  }

  @Endpoint({
    route: 'DELETE /v1/keys/:id',
    summary: 'Revoke an API key, and end its sockets',
    who,
    reply: apiKeySchema,
  })
  revoke(@Caller() user: User, @Param('id') id: string): Promise<ApiKey> {
    return this.engine.keys.revoke(user, id);
  }
}
