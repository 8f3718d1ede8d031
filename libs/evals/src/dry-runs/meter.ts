import type { Usage } from '@app/protocol';

export class CapReached extends Error {
  override readonly name = 'CapReached';
}

/** What one model call took. */
export interface Payment extends Required<Usage> {
  model: string;
}

interface MeterOptions {
  cap?: Partial<Usage>;
  signal?: AbortSignal;
  within?: Meter;
  onPayment?: (payment: Payment) => void;
}

/** What a piece of work has spent. One that is part of a larger one counts towards that too. */
export class Meter {
  readonly usage: Required<Usage> = { tokens: 0, cost: 0, unpricedTokens: 0 };

  constructor(private readonly options: MeterOptions = {}) {}

  get signal(): AbortSignal | undefined {
    return this.options.signal ?? this.options.within?.signal;
  }

  add(payment: Payment): void {
    this.usage.tokens += payment.tokens;
    this.usage.cost += payment.cost;
    this.usage.unpricedTokens += payment.unpricedTokens;
    this.options.onPayment?.(payment);
    this.options.within?.add(payment);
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
