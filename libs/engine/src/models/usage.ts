import type { ModelRequest } from '@openai/agents';
import type { Settings } from '@app/config';
import { isObject } from '@app/protocol';

/** What a provider bills. The input includes the cached input, and the output includes thinking. */
export interface Tokens {
  inputTokens: number;
  cachedInputTokens: number;
  outputTokens: number;
}

export type Bill = Tokens & { estimated: boolean };

export const NOTHING_BILLED: Bill = { inputTokens: 0, cachedInputTokens: 0, outputTokens: 0, estimated: false };

const CHARACTERS_PER_TOKEN = 4;
/** A picture or a file costs far less than its base64 would as text. */
const CHARACTERS_PER_FILE = 1000 * CHARACTERS_PER_TOKEN;

/** Where Chat Completions, Responses, the SDK and the ai-sdk each put a count. */
const PATHS = {
  input: ['prompt_tokens', 'input_tokens', 'inputTokens', 'inputTokens.total'],
  output: ['completion_tokens', 'output_tokens', 'outputTokens', 'outputTokens.total'],
  total: ['total_tokens', 'totalTokens'],
  cached: [
    'prompt_tokens_details.cached_tokens',
    'prompt_cache_hit_tokens',
    'input_tokens_details.cached_tokens',
    'inputTokensDetails.cached_tokens',
    'inputTokensDetails.0.cached_tokens',
    'inputTokens.cacheRead',
    'cachedInputTokens',
  ],
};

function countAt(usage: unknown, paths: string[]): number {
  const inside = (value: unknown, key: string): unknown =>
    isObject(value) || Array.isArray(value) ? Reflect.get(value, key) : undefined;
  const found = paths.map((path) => path.split('.').reduce(inside, usage));
  return found.find((count): count is number => typeof count === 'number' && count > 0 && count < 1e12) ?? 0;
}

/** Undefined if it counts nothing. */
export function tokensIn(usage: unknown): Tokens | undefined {
  if (!usage) return undefined;
  const inputTokens = countAt(usage, PATHS.input);
  // Gemini and xAI leave thinking out of the output, and have it in the total.
  const outputTokens = Math.max(countAt(usage, PATHS.output), countAt(usage, PATHS.total) - inputTokens);
  const cachedInputTokens = Math.min(countAt(usage, PATHS.cached), inputTokens);
  return inputTokens + outputTokens > 0 ? { inputTokens, cachedInputTokens, outputTokens } : undefined;
}

/** A provider that reports no usage must not be free, or no budget would hold. */
export function estimatedBill(request: ModelRequest, charactersWritten: number): Bill {
  const sent = JSON.stringify(
    [request.systemInstructions, request.input, request.tools, request.handoffs],
    (_key, value: unknown) =>
      typeof value === 'string' && value.startsWith('data:') ? value.slice(0, CHARACTERS_PER_FILE) : value,
  );
  return {
    inputTokens: Math.ceil(sent.length / CHARACTERS_PER_TOKEN),
    cachedInputTokens: 0,
    outputTokens: Math.ceil(charactersWritten / CHARACTERS_PER_TOKEN),
    estimated: true,
  };
}

export function addBills(one: Bill, other: Bill): Bill {
  return {
    inputTokens: one.inputTokens + other.inputTokens,
    cachedInputTokens: one.cachedInputTokens + other.cachedInputTokens,
    outputTokens: one.outputTokens + other.outputTokens,
    estimated: one.estimated || other.estimated,
  };
}

export function costOf(
  { inputTokens, cachedInputTokens, outputTokens }: Tokens,
  { prices }: Settings,
  model: string,
): number {
  const { input = 0, cachedInput = input, output = 0 } = prices.get(model) ?? {};
  return ((inputTokens - cachedInputTokens) * input + cachedInputTokens * cachedInput + outputTokens * output) / 1e6;
}
