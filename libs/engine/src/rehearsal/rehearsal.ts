import type { Model } from '@openai/agents';
import type { Call, JsonObject, Outcome } from '@app/protocol';

export interface KnownResult {
  outcome: Outcome;
  output?: unknown;
  /** Laid over the context, as the tool would have changed it. */
  state?: JsonObject;
}

/** What a rehearsal puts in the place of the config's. */
export interface Variation {
  /** For every agent. */
  model?: string | Model;
  /** By agent. */
  instructions?: Map<string, string>;
  /** By agent. */
  lessons?: Map<string, string[]>;
}

/** Where a runtime has one, no tool of the builder's runs, and nothing reads back from the real system. */
export interface Rehearsal extends Variation {
  /** Undefined when the call's result is not known. */
  resultOf(call: Call): KnownResult | undefined;
  /** Ends the rehearsal at a call whose result is not known. */
  diverge(call: Call): void;
  /** Throws if no more may be spent. */
  beforeModelCall(): void;
}
