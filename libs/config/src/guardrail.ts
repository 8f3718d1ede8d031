import type { JsonObject, Outcome, Stage, User } from '@app/protocol';

export type Awaitable<Value> = Value | Promise<Value>;

export interface GuardrailInput<Context = unknown> {
  seam: Stage;
  /** The message, the answer, the tool's output, or its arguments as JSON. */
  text: string;
  agent: string;
  tool?: string;
  user: User;
  context: Context;
}

export type GuardrailVerdict =
  { action: 'pass' } | { action: 'rewrite'; text: string } | { action: 'block' | 'review'; reason: string };

/** A guardrail that fits any stage. One that throws, or does not answer in time, blocks. */
export interface Guardrail<Context = unknown> {
  name: string;
  check(input: GuardrailInput<Context>): Awaitable<GuardrailVerdict>;
}

/** A call in the session's ledger. `outcome` is null while it is open. */
export interface LedgerEntry {
  tool: string;
  arguments: JsonObject | null;
  outcome: Outcome | null;
  /** Whether it is known to have taken effect. */
  succeeded: boolean;
}

export interface GoalCheckInput<Context = unknown> {
  /** What the customer would read. */
  answer: string;
  /** The typed output of an agent with an `outputType`; else the answer. */
  output: unknown;
  /** The customer's latest message. */
  request: string;
  /** The session's tool calls, oldest first. */
  calls: LedgerEntry[];
  agent: string;
  context: Context;
}

/** A check on an agent's final answer. Return `true`, or a critique for the model. One that throws fails. */
export interface GoalCheck<Context = unknown> {
  name: string;
  check(input: GoalCheckInput<Context>): Awaitable<boolean | string>;
}
