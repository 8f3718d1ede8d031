import type { Spending } from '@app/engine';
import type { Usage } from '@app/protocol';

export class CapReached extends Error {
  override readonly name = 'CapReached';
}

/** What a piece of work has spent. One that is part of a larger one counts towards that too. */
export class Meter {
  readonly usage: Usage = { tokens: 0, cost: 0 };

  constructor(private readonly options: { cap?: Partial<Usage>; signal?: AbortSignal; within?: Meter } = {}) {}

  get signal(): AbortSignal | undefined {
    return this.options.signal ?? this.options.within?.signal;
  }

  add(spending: Spending): void {
    this.usage.tokens += spending.inputTokens + spending.outputTokens;
    this.usage.cost += spending.cost;
    this.options.within?.add(spending);
  }

  /** Throws once the work should stop. Calls that are in flight by then are let finish. */
  check(): void {
    const { cap: { tokens = Infinity, cost = Infinity } = {}, signal, within } = this.options;
    signal?.throwIfAborted();
    if (this.usage.tokens >= tokens) throw new CapReached(`The cap of ${tokens} tokens was reached.`);
    if (this.usage.cost >= cost) throw new CapReached(`The cap of ${cost} on cost was reached.`);
    within?.check();
  }
}
