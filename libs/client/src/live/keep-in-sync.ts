import { backoffMs } from '../backoff.js';
import { ClientError } from '../error.js';
import type { Connection } from './connection.js';

interface Sync {
  run: () => Promise<void>;
  /** Told of a failure that trying again would not mend. */
  onError: (error: Error) => void;
  repeatEveryMs?: number;
}

/** Runs on every new connection, and again after a passing failure. Returns the function that ends this. */
export function keepInSync(connection: Connection, { run, onError, repeatEveryMs }: Sync): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // Rises whenever an attempt in flight stops mattering.
  let round = 0;

  const abandon = (): void => {
    clearTimeout(timer);
    round += 1;
  };

  const attempt = (failures = 0): void => {
    abandon();
    if (connection.status !== 'online') return;
    const own = round;
    run().then(
      () => {
        if (own === round && repeatEveryMs) timer = setTimeout(() => attempt(), repeatEveryMs);
      },
      (error: Error) => {
        if (own !== round) return;
        const isPassing = error instanceof ClientError && error.isPassing;
        if (isPassing) timer = setTimeout(() => attempt(failures + 1), backoffMs(failures));
        else onError(error);
      },
    );
  };

  const stopListening = connection.onStatus(() => attempt());
  attempt();
  return () => {
    stopListening();
    abandon();
  };
}
