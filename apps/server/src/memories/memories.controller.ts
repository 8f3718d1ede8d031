import { Controller, Param } from '@nestjs/common';
import { MemoryService } from '@app/engine';
import type { Memory, MemoryQuery, Page, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class MemoriesController {
  constructor(private readonly memories: MemoryService) {}

  @Endpoint('GET /v1/memories')
  list(@Caller() user: User, @Input() query: MemoryQuery): Promise<Page<Memory>> {
    return this.memories.list(user, query);
  }

  @Endpoint('DELETE /v1/memories/:id')
  remove(@Caller() user: User, @Param('id') id: string): Promise<void> {
    return this.memories.remove(user, id);
  }
}
