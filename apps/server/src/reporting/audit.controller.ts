import { pipeline } from 'node:stream/promises';
import { Controller, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import type { ActionQuery, AuditQuery, Call, CallQuery, ChangeQuery, Page, SessionEvent, User } from '@app/protocol';
import { actionsAsCsv, asJsonLines, AuditService, eventsAsCsv } from '@app/reporting';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const TYPES = { jsonl: 'application/x-ndjson', csv: 'text/csv' };

async function send(
  response: Response,
  name: string,
  format: keyof typeof TYPES,
  lines: AsyncIterable<string>,
): Promise<void> {
  response.attachment(`${name}.${format}`).type(`${TYPES[format]}; charset=utf-8`);
  // Left open on an error, for the filter to mark what was sent as incomplete.
  await pipeline(lines, response, { end: false });
  response.end();
}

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
    await send(response, 'audit', format, format === 'csv' ? eventsAsCsv(events) : asJsonLines(events));
  }

  @Endpoint('GET /v1/audit/actions')
  async actions(
    @Caller() user: User,
    @Input() { format, ...filter }: ActionQuery,
    @Res() response: Response,
  ): Promise<void> {
    const actions = await this.audit.actions(user, filter);
    await send(response, 'actions', format, format === 'csv' ? actionsAsCsv(actions) : asJsonLines(actions));
  }

  @Endpoint('GET /v1/audit/changes')
  changes(@Caller() user: User, @Input() query: ChangeQuery): Promise<Page<SessionEvent>> {
    return this.audit.changes(user, query);
  }
}
