import { RunFailure } from '../state/runs.js';
import { failureOf } from './failure.js';

/** Providers agree on no code for this, so their words count too. */
const TOO_LONG = [
  /context[ _](length|size|window)/i,
  /(prompt|input) is too long/i,
  /input token count.*exceeds/i,
  /maximum (prompt|model) length/i,
];

/** For a provider's error. It can come with a 400, or inside a stream that began well. */
export function saysContextTooLong(error: unknown): boolean {
  const { status = 400, codes, cause } = failureOf(error);
  if (status === 429 || status >= 500) return false;
  return status === 413 || TOO_LONG.some((pattern) => pattern.test([...codes, cause].join(' ')));
}

/** For what `askModel` rejects with. */
export function isContextTooLong(error: unknown): boolean {
  return error instanceof RunFailure && saysContextTooLong(error.cause);
}
