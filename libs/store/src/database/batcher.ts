import { DatabaseUnavailable } from './unavailable.js';

const MAX_SIZE = 100;
const MAX_IN_FLIGHT = 2;

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets callers share a statement. A statement costs far more than a row does, so whatever is asked for while others
 * are in flight goes out together. Nobody waits for a timer, and nobody is answered by a statement that began before
 * they asked.
 */
export class Batcher<Item, Result> {
  private waiting: Waiting<Item, Result>[] = [];
  private inFlight = 0;
  private isScheduled = false;

  /** `run` gives one result for each item, in order. Items with equal keys never share a batch. */
  constructor(
    private readonly run: (items: Item[]) => Promise<Result[]>,
    private readonly keyOf?: (item: Item) => string,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.isScheduled || this.inFlight >= MAX_IN_FLIGHT || this.waiting.length === 0) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      this.inFlight += 1;
      void this.send(this.take()).finally(() => {
        this.inFlight -= 1;
        this.schedule();
      });
      this.schedule();
    });
  }

  private take(): Waiting<Item, Result>[] {
    const batch = new Map<unknown, Waiting<Item, Result>>();
    this.waiting = this.waiting.filter((one) => {
      const key = this.keyOf ? this.keyOf(one.item) : one;
      const staysBehind = batch.size >= MAX_SIZE || batch.has(key);
      if (!staysBehind) batch.set(key, one);
      return staysBehind;
    });
    return [...batch.values()];
  }

  private async send(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.run(batch.map(({ item }) => item));
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
    } catch (error) {
      // The statement was rolled back. One bad item must not fail its neighbours, so each is tried alone.
      if (batch.length > 1 && !(error instanceof DatabaseUnavailable)) for (const one of batch) await this.send([one]);
      else for (const { reject } of batch) reject(error);
    }
  }
}
