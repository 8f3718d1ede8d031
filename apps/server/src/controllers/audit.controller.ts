import { pipeline } from 'node:stream/promises';
import { Controller, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { asCsv, asJsonLines, Engine } from '@app/engine';
import type { AuditQuery, Call, CallQuery, Page, User } from '@app/protocol';
import { auditQuerySchema, callQuerySchema, callSchema, pageSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'operators';

const FORMATS = {
  jsonl: { type: 'application/x-ndjson', write: asJsonLines },
  csv: { type: 'text/csv', write: asCsv },
};

@Controller()
export class AuditController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/calls',
    summary: 'List the ledger of calls, oldest first',
    who,
    query: callQuerySchema,
    reply: pageSchema(callSchema),
  })
  calls(@Caller() user: User, @Input() query: CallQuery): Promise<Page<Call>> {
    return this.engine.audit.calls(user, query);
  }

  @Endpoint({ route: 'GET /v1/calls/:id', summary: 'Read a call', who, reply: callSchema })
  call(@Caller() user: User, @Param('id') id: string): Promise<Call> {
    return this.engine.audit.call(user, id);
  }

  @Endpoint({
    route: 'GET /v1/audit',
    summary: 'Export the audit trail, oldest first',
    who,
    query: auditQuerySchema,
    reply: [FORMATS.jsonl.type, FORMATS.csv.type],
  })
  async trail(
    @Caller() user: User,
    @Input() { format, ...filter }: AuditQuery,
    @Res() response: Response,
  ): Promise<void> {
    const events = await this.engine.audit.trail(user, filter);
    response.attachment(`audit.${format}`).type(`${FORMATS[format].type}; charset=utf-8`);
    // Left open on an error, for the filter to mark what was sent as incomplete.
    await pipeline(FORMATS[format].write(events), response, { end: false });
    response.end();
  }
}
