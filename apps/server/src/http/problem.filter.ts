import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { Log } from '@app/engine';
import { type Problem, REFUSAL_STATUS } from '@app/protocol';
import { refusalOf } from '../refusal-of.js';

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const { code, message, details } = refusalOf(error, this.log);
    // Half an export must not be taken for a whole one: not from its file, nor over HTTP/1.0, where a cut is an end.
    if (response.headersSent) return void response.write(`INCOMPLETE: ${message}\n`, () => response.destroy());
    const status = REFUSAL_STATUS[code];
    const problem: Problem = {
      type: 'about:blank',
      title: STATUS_CODES[status] ?? '',
      status,
      code,
      detail: message,
      field: details.field,
      errors: details.errors,
    };
    if (details.retryAfterSeconds) response.set('retry-after', String(details.retryAfterSeconds));
    if (code === 'unauthenticated') response.set('www-authenticate', 'Bearer');
    response.status(status).type('application/problem+json').json(problem);
  }
}
