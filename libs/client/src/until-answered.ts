import { backoffMs } from './backoff.js';
import { ClientError } from './error.js';

/** A fault that outlasts this many attempts is likely to be about the request itself. */
const MAX_FAULTS = 5;

interface Patience {
  isClosed: () => boolean;
  /** Whether a refused token is waited out too, since another may yet be had. */
  waitsForSignIn?: boolean;
}

/** Repeats a request, which must be safe to repeat, for as long as the server is away. Rejects with its refusal. */
export async function untilAnswered<Reply>(
  attempt: () => Promise<Reply>,
  { isClosed, waitsForSignIn = false }: Patience,
): Promise<Reply> {
  for (let failures = 0, faults = 0; !isClosed(); failures += 1) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      if (!error.isPassing && !(waitsForSignIn && error.code === 'unauthenticated')) throw error;
      if (error.code === 'internal' && ++faults === MAX_FAULTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, backoffMs(failures)));
    }
  }
  throw new ClientError('closed', 'The client was closed before the server had answered.');
}
