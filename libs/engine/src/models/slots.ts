import pLimit, { type LimitFunction } from 'p-limit';
import { unlessAborted } from '../base/timeout.js';

/** Caps the model calls that one node has in flight. */
export class Slots {
  private readonly limit: LimitFunction | undefined;

  constructor(count: number | undefined) {
    this.limit = count ? pLimit(count) : undefined;
  }

  /** Undefined if no slot came free within `patience`. Rejects with the signal's reason. */
  async within<Result>(
    patience: number,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    const { limit } = this;
    if (!limit) return work();
    let isWanted = true;
    let timer: NodeJS.Timeout | undefined;
    const lease = new Promise<(() => void) | undefined>((resolve) => {
      timer = setTimeout(resolve, patience, undefined);
      void limit(() => (isWanted ? new Promise<void>((release) => resolve(release)) : undefined));
    });
    try {
      return (await unlessAborted(signal, () => lease)) && (await work());
    } finally {
      isWanted = false;
      clearTimeout(timer);
      void lease.then((release) => release?.());
    }
  }
}
