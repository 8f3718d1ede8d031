import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import {
  type Memory,
  type MemoryQuery,
  memoryQuerySchema,
  memorySchema,
  type Page,
  pageSchema,
  type User,
} from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class MemoriesController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/memories',
    summary: 'List what is remembered about a user, newest first',
    who: 'that user, and operators',
    query: memoryQuerySchema,
    reply: pageSchema(memorySchema),
  })
  list(@Caller() user: User, @Input() query: MemoryQuery): Promise<Page<Memory>> {
    return this.engine.memories.list(user, query);
  }

  @Endpoint({
    route: 'DELETE /v1/memories/:id',
    summary: 'Delete a memory',
    who: 'its user, and operators',
    status: 204,
  })
  remove(@Caller() user: User, @Param('id') id: string): Promise<void> {
    return this.engine.memories.remove(user, id);
  }
}
