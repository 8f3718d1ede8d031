import { ModelBehaviorError, UserError } from '@openai/agents';
import type { Tries } from '@app/store';
import { RunFailure } from '../state/runs.js';
import { BadEnding } from './endings.js';
import { failureOf } from './failure.js';
import { saysContextTooLong } from './overflow.js';

/** So many are made at one model in quick succession, before the next model is tried. */
const FIRST_ATTEMPTS = 4;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
/** A model that asks for a longer wait than this is passed over for the fallback. */
export const PATIENCE_MS = 120_000;
export const BRIEF_MS = 5000;

/** For an error inside a stream, which has no status to go by. */
const LASTING_CODE = /^(invalid_|authentication|permission|not_found)|_not_found$|content_filter|policy/;
/** What the ai-sdk throws before it has sent anything. */
const AI_SDK_MISTAKE = /^AI_(Load|Unsupported|InvalidPrompt|InvalidArgument)/;

/** No model can be asked for now. Whoever cannot wait takes it for the `model_error` that it is. */
export class ProviderOutage extends RunFailure {
  constructor(
    message: string,
    /** In milliseconds since the epoch. */
    readonly until: number,
    /** Whether it may yet be a mere hiccup. */
    readonly isBrief: boolean,
    /** Where to take the same question up again. */
    readonly tries?: Tries,
  ) {
    super('model_error', message);
  }
}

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

/** Whether a question failed for want of a model's answer, and not for what a model wrote or for a history that is too long. */
export function wentUnanswered(error: unknown): error is RunFailure {
  if (!(error instanceof RunFailure) || error.code !== 'model_error') return false;
  return error.cause instanceof BadEnding ? error.cause.isOutage : !saysContextTooLong(error.cause);
}

function retryAfterMs(error: unknown): number {
  const failure = failureOf(error);
  const exact = Number(failure.header('retry-after-ms'));
  const standard = failure.header('retry-after');
  if (exact > 0) return exact;
  if (typeof standard !== 'string') return 0;
  return (/^\s*[\d.]+\s*$/.test(standard) ? Number(standard) * 1000 : Date.parse(standard) - Date.now()) || 0;
}

/** The random half keeps sessions that failed together from coming back together. */
export function backOff(failures: number, asked = 0): number {
  const pause = Math.min(FIRST_PAUSE_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS);
  const spread = Math.max(pause / 2, Math.min(asked / 10, LONGEST_PAUSE_MS));
  return Math.round(Math.max(asked, pause / 2) + Math.random() * spread);
}

export const noTries = (askedOf = ''): Tries => ({ askedOf, attempts: 0, cause: '', models: [] });

/** Such as a bug in an agent's own `Model`. What `fetch` throws for a connection is a `TypeError` too, but has a cause. */
const isBug = (error: unknown): boolean =>
  (error instanceof TypeError || error instanceof ReferenceError) && error.cause === undefined;

export function noteFailure(tries: Tries, model: number, error: unknown): void {
  const failures = (tries.models[model]?.failures ?? 0) + 1;
  const { codes, cause } = failureOf(error);
  // A lack of credit comes as a 429, but no wait mends it. Nor does a wait mend a model that keeps ending oddly.
  const isHopeless =
    !isTransient(error) ||
    codes.includes('insufficient_quota') ||
    (failures >= FIRST_ATTEMPTS && (error instanceof BadEnding ? !error.isOutage : isBug(error)));
  tries.cause = `Model attempt ${tries.attempts} failed: ${cause}`;
  tries.models[model] = {
    failures,
    isAsked: retryAfterMs(error) > 0,
    notBefore: isHopeless ? null : Date.now() + backOff(failures, retryAfterMs(error)),
  };
}

export interface NextTry {
  model: number;
  /** Of that model, so far. */
  failures: number;
  notBefore: number;
  /** It is one of that model's first attempts. */
  isFirstRound: boolean;
}

/** Each model gets its first attempts in turn, and then whichever is due first. Undefined when none is worth another. */
export function nextTry({ models }: Tries, count: number): NextTry | undefined {
  const now = Date.now();
  const hopeful = Array.from({ length: count }, (_, model) => ({ model, failures: 0, notBefore: 0, ...models[model] }))
    .flatMap(({ notBefore, ...rest }) => (notBefore === null ? [] : [{ ...rest, notBefore }]))
    .map((one) => ({ ...one, isFirstRound: one.failures < FIRST_ATTEMPTS }));
  return (
    hopeful.find(({ isFirstRound, notBefore }) => isFirstRound && notBefore - now <= PATIENCE_MS) ??
    hopeful.toSorted((one, other) => Math.max(one.notBefore, now) - Math.max(other.notBefore, now))[0]
  );
}
