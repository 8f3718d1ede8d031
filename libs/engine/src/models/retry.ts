import { ModelBehaviorError, UserError } from '@openai/agents';
import { BadEnding } from './endings.js';
import { failureOf } from './failure.js';
import { saysContextTooLong } from './overflow.js';

const MAX_ATTEMPTS = 4;
const FIRST_PAUSE_MS = 500;
const PATIENCE_MS = { withFallback: 120_000, without: 3_600_000 };

/** For an error inside a stream, which has no status to go by. */
const LASTING_CODE = /^(invalid_|authentication|permission|not_found)|_not_found$|content_filter|policy/;
/** What the ai-sdk throws before it has sent anything. */
const AI_SDK_MISTAKE = /^AI_(Load|Unsupported|InvalidPrompt|InvalidArgument)/;

/** It comes as a 429, but no wait mends it. Another provider may. */
const isOutOfCredit = (error: unknown): boolean => failureOf(error).codes.includes('insufficient_quota');

/** Anything but a refusal of the request itself: rate limits, server errors, broken connections and streams. */
export function isTransient(error: unknown): boolean {
  if (error instanceof BadEnding) return error.mayPass;
  if (saysContextTooLong(error)) return false;
  if (error instanceof UserError || error instanceof ModelBehaviorError) return false;
  if (error instanceof Error && AI_SDK_MISTAKE.test(error.name)) return false;
  const { status, codes } = failureOf(error);
  if (status !== undefined) return status >= 500 || status === 429 || status === 408;
  return !LASTING_CODE.test(codes[0] ?? '');
}

function retryAfterMs(error: unknown): number {
  const failure = failureOf(error);
  const exact = Number(failure.header('retry-after-ms'));
  const standard = failure.header('retry-after');
  if (exact > 0) return exact;
  if (typeof standard !== 'string') return 0;
  return (/^\s*[\d.]+\s*$/.test(standard) ? Number(standard) * 1000 : Date.parse(standard) - Date.now()) || 0;
}

/** How long to wait before the next attempt at the same model. Undefined: there should be none. */
export function pauseAfter(error: unknown, attempts: number, hasFallback: boolean): number | undefined {
  const asked = retryAfterMs(error);
  const isTooLong = asked > PATIENCE_MS[hasFallback ? 'withFallback' : 'without'];
  if (attempts >= MAX_ATTEMPTS || isTooLong || isOutOfCredit(error)) return undefined;
  const backOff = FIRST_PAUSE_MS * 2 ** (attempts - 1);
  return Math.max(asked, backOff / 2) + (Math.random() * backOff) / 2;
}
