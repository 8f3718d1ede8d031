import { z } from 'zod';
import { messageOf } from '@app/config';
import { STREAM_ENDED } from '../../sdk/mcp-streams.js';

/*
 * What an error from the MCP client says about the request. The SDK replaces the errors of a URL that holds credentials
 * or a query, so each test here can miss, and none may be needed to keep a write from being repeated.
 */

const MAX_CAUSE_LENGTH = 300;
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];
const BROKE_OFF = ['CONNECTION_CLOSED', 'ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

const coded = z.object({ code: z.union([z.string(), z.number()]) });
const notFound = z.object({ name: z.literal('SdkHttpError'), status: z.literal(404) });

const chainOf = (error: unknown, depth = 4): Error[] =>
  error instanceof Error && depth > 0 ? [error, ...chainOf(error.cause, depth - 1)] : [];

/** The code of the error, or of the one behind a failed `fetch`. An error that the server sent has a number. */
function codeOf(error: unknown): string {
  return String(coded.safeParse(error instanceof TypeError ? error.cause : error).data?.code ?? '');
}

export const isTimeout = (error: unknown): boolean => codeOf(error) === 'REQUEST_TIMEOUT';

export const isUnreachable = (error: unknown): boolean => NEVER_CONNECTED.includes(codeOf(error));

/** The process has ended, or the server no longer knows the session. Either way it did not take the request. */
export function isSessionGone(error: unknown): boolean {
  const hasNoProcess = messageOf(error) === 'Not connected' && ['', 'NOT_CONNECTED'].includes(codeOf(error));
  return hasNoProcess || notFound.safeParse(error).success;
}

/** The connection ended with the request under way. */
export const isBrokenOff = (error: unknown): boolean =>
  BROKE_OFF.includes(codeOf(error)) || messageOf(error) === STREAM_ENDED;

/** One line for staff. `fetch` keeps what went wrong in its error's cause. */
export function causeOf(error: unknown): string {
  const [first = messageOf(error), ...deeper] = chainOf(error).map(messageOf);
  const line = deeper.reduce((told, next) => (told.includes(next) ? told : `${told}: ${next}`), first);
  return line.replace(/\s+/g, ' ').replace(/\.$/, '').slice(0, MAX_CAUSE_LENGTH);
}
