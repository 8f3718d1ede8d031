import { pipeline } from 'node:stream/promises';
import { Controller, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import type { AuditQuery, Call, CallQuery, Page, User } from '@app/protocol';
import { asCsv, asJsonLines, AuditService } from '@app/reporting';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const FORMATS = {
  jsonl: { type: 'application/x-ndjson', write: asJsonLines },
  csv: { type: 'text/csv', write: asCsv },
};

@Controller()
export class AuditController {
  constructor(private readonly audit: AuditService) {}

  @Endpoint('GET /v1/calls')
  calls(@Caller() user: User, @Input() query: CallQuery): Promise<Page<Call>> {
    return this.audit.calls(user, query);
  }

  @Endpoint('GET /v1/calls/:id')
  call(@Caller() user: User, @Param('id') id: string): Promise<Call> {
    return this.audit.call(user, id);
  }

  @Endpoint('GET /v1/audit')
  async trail(
    @Caller() user: User,
    @Input() { format, ...filter }: AuditQuery,
    @Res() response: Response,
  ): Promise<void> {
    const events = await this.audit.trail(user, filter);
    response.attachment(`audit.${format}`).type(`${FORMATS[format].type}; charset=utf-8`);
    // Left open on an error, for the filter to mark what was sent as incomplete.
    await pipeline(FORMATS[format].write(events), response, { end: false });
    response.end();
  }
}
