import { HttpException } from '@nestjs/common';
import type { Log } from '@app/engine';
import { Refusal } from '@app/protocol';
import { DatabaseUnavailable } from '@app/store';

/** What a caller is told about an error. The cause of a fault goes to the log alone. */
export function refusalOf(error: unknown, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  // Only the router throws these: for a path that it does not know, or cannot decode.
  if (error instanceof HttpException || error instanceof URIError)
    return new Refusal('not_found', 'There is nothing at this path.');
  log.error({ err: error }, 'A request failed.');
  return error instanceof DatabaseUnavailable
    ? new Refusal('unavailable', `${error.summary} Try again.`, { retryAfterSeconds: 1 })
    : new Refusal('internal', 'Something went wrong on the server.');
}
