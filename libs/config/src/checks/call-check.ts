import type { JsonObject, PastCall, User } from '@app/protocol';
import type { Awaitable } from '../guardrail.js';

export interface CallCheckInput<Context = unknown, Args = JsonObject> {
  tool: string;
  args: Args;
  /** The session's other tool calls that the gate has judged, oldest first. */
  calls: PastCall[];
  /** As they were written, oldest first. */
  messages: { role: 'user' | 'assistant' | 'operator'; text: string }[];
  /** The preview's, or null. */
  facts: unknown;
  user: User;
  context: Context;
}

/** A business rule on a tool's calls. Return `true`, or a sentence that says what is wrong. It must change nothing. */
export interface CallCheck<Context = unknown> {
  name: string;
  check(input: CallCheckInput<Context>): Awaitable<boolean | string>;
}
