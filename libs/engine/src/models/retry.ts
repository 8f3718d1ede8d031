import { ModelBehaviorError, UserError } from '@openai/agents';
import { isObject } from '@app/protocol';
import { saysContextTooLong } from './overflow.js';

const MAX_ATTEMPTS = 4;
const FIRST_PAUSE_MS = 500;
const PATIENCE_MS = { withFallback: 120_000, without: 3_600_000 };

/** The `openai` client's errors have `status` and `headers`; the ai-sdk's have `statusCode` and `responseHeaders`. */
function responseOf(error: unknown): { status?: number; header(name: string): unknown } {
  const fields = isObject(error) ? error : {};
  const status = fields.status ?? fields.statusCode;
  const headers = fields.headers ?? fields.responseHeaders;
  return {
    status: typeof status === 'number' ? status : undefined,
    header: (name) => (headers instanceof Headers ? headers.get(name) : isObject(headers) ? headers[name] : undefined),
  };
}

/** Anything but a refusal of the request itself: rate limits, server errors, broken connections and streams. */
export function isTransient(error: unknown): boolean {
  if (saysContextTooLong(error)) return false;
  if (error instanceof UserError || error instanceof ModelBehaviorError) return false;
  const { status } = responseOf(error);
  return status === undefined || status < 400 || status >= 500 || status === 429 || status === 408;
}

function retryAfterMs(error: unknown): number {
  const response = responseOf(error);
  const exact = Number(response.header('retry-after-ms'));
  const standard = response.header('retry-after');
  if (exact > 0) return exact;
  if (typeof standard !== 'string') return 0;
  return (/^\s*[\d.]+\s*$/.test(standard) ? Number(standard) * 1000 : Date.parse(standard) - Date.now()) || 0;
}

/** How long to wait before the next attempt at the same model. Undefined: there should be none. */
export function pauseAfter(error: unknown, attempts: number, hasFallback: boolean): number | undefined {
  const asked = retryAfterMs(error);
  if (attempts >= MAX_ATTEMPTS || asked > PATIENCE_MS[hasFallback ? 'withFallback' : 'without']) return undefined;
  const backOff = FIRST_PAUSE_MS * 2 ** (attempts - 1);
  return Math.max(asked, backOff / 2) + (Math.random() * backOff) / 2;
}
