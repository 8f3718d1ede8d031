import type { Awaitable } from '@app/config';
import { unlessStray } from './stray-errors.js';

export class TimedOut extends Error {
  override readonly name = 'TimedOut';
}

/** For code that is not ours. Rejects with `TimedOut` if it takes longer, or with a `StrayError`. The work itself goes on. */
export async function within<Result>(ms: number, what: string, work: () => Awaitable<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new TimedOut(`${what} took longer than ${ms / 1000} s`)), ms);
  });
  try {
    return await Promise.race([deadline, unlessStray(what, work)]);
  } finally {
    clearTimeout(timer);
  }
}

/** Rejects with the signal's reason as soon as it is aborted. The work itself goes on. */
export function unlessAborted<Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
  if (!signal) return work();
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    void work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}
