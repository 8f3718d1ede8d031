import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { type Awaitable, messageOf } from '@app/config';

/*
 * A throw in a timer, or an `error` event with no listener, reaches no caller. Node reports it to the process, still in
 * the asynchronous context that set it off, and that says whose it is. Nothing here listens to the process.
 */

/** What a builder's code threw where it could not be caught. The value itself is the `cause`. */
export class StrayError extends Error {
  override readonly name = 'StrayError';
}

interface Owner {
  sessionId?: string;
  callId?: string;
}

interface Trail extends Owner {
  /** Which of a builder's code this is. Unset in our own. */
  source?: string;
  end?: (error: StrayError) => void;
}

/** Fields for the log. */
export type Culprit = Owner & { source: string };

const trails = new AsyncLocalStorage<Trail>();

function following<Result>(trail: Pick<Trail, 'source' | 'end'>, work: () => Result): Result {
  const { sessionId, callId } = trails.getStore() ?? {};
  return trails.run({ sessionId, callId, ...trail }, work);
}

/** Runs our own code, and says for which session or call any builder's code inside it runs. */
export function onBehalfOf<Result>(owner: Owner, work: () => Result): Result {
  return trails.run(owner, work);
}

/** Runs a builder's code, so that whatever it leaves behind can be put down to `source`. */
export function traced<Result>(source: string, work: () => Result): Result {
  return following({ source }, work);
}

/** As `traced`, and rejects with a `StrayError` if one is blamed on the work before it ends. The work itself goes on. */
export function unlessStray<Result>(source: string, work: () => Awaitable<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    following({ source, end: reject }, () => void Promise.resolve(work()).then(resolve, reject));
  });
}

/** Follows the signals, and runs its own listeners in the present trace, not in that of whoever aborts. */
export function tracedSignal(...signals: (AbortSignal | undefined)[]): AbortSignal {
  const aborter = new AbortController();
  const abort = AsyncResource.bind((reason: unknown) => aborter.abort(reason));
  for (const signal of signals) {
    if (signal?.aborted) abort(signal.reason);
    else signal?.addEventListener('abort', () => abort(signal.reason), { once: true });
  }
  return aborter.signal;
}

/** The builder's code that set off what is running now, if any did. */
export function currentCulprit(): Culprit | undefined {
  const { source, sessionId, callId } = trails.getStore() ?? {};
  return source === undefined ? undefined : { source, sessionId, callId };
}

/** For a handler of `uncaughtException`. If the culprit is still running, it ends as if it had thrown. */
export function blame(thrown: unknown): Culprit | undefined {
  trails.getStore()?.end?.(new StrayError(messageOf(thrown), { cause: thrown }));
  return currentCulprit();
}
