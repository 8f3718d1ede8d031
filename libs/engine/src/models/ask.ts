import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest } from '@openai/agents';
import type { Settings } from '@app/config';
import type { EventData } from '@app/protocol';
import type { Tries } from '@app/store';
import type { Item } from '../sdk/items.js';
import { RunFailure } from '../state/runs.js';
import { attempt } from './attempt.js';
import { CacheHint } from './cache-hint.js';
import { Concessions } from './concessions.js';
import { BadEnding } from './endings.js';
import { failureOf } from './failure.js';
import { buildInput } from './input/build-input.js';
import { withWireIds } from './input/call-ids.js';
import { stamp } from './input/origin.js';
import type { Models, Target } from './models.js';
import { type FileSource, RequestFiles } from './request-files.js';
import { backOff, BRIEF_MS, isTransient, nextTry, noteFailure, noTries, ProviderOutage } from './retry.js';
import { unwrapped } from './typed-output.js';
import { addBills, costOf, NOTHING_BILLED } from './usage.js';

export type Spending = EventData<'model.finished'>;

/** An attempt at one model, and any that followed at once with a concession. `request.input` is the history that they were built from. */
export interface ModelCall {
  request: ModelRequest;
  output: Item[];
  spending: Spending;
}

export interface Question {
  agent: string;
  targets: Target[];
  requestFor(target: Target): ModelRequest;
  signal: AbortSignal;
  /** The longest pause, in milliseconds, to sit through. A longer one rejects with a `ProviderOutage`. */
  patience: number;
  /** For a question that a later job takes up again: its attempts so far. */
  tries?: Tries;
  files?: FileSource;
  /** Equal for questions that extend one another. One that nothing will extend has none, and is not worth caching. */
  conversation?: string;
  /** Call ids that the reply must not use. */
  callIds?: string[];
  /** Gets an attempt's text as it is written, and is told when that no longer counts. */
  listener?: { write(text: string): void; retract(): void };
  /** Called for the model that answered, and for any that billed and did not. */
  onSpent(call: ModelCall): void;
}

interface Asking {
  settings: Settings;
  models: Models;
}

type Result = { call: ModelCall } | { failure: unknown };

async function askTarget(
  { settings, models }: Asking,
  question: Question,
  target: Target,
  tries: Tries,
  failures: number,
): Promise<Result> {
  const { agent, signal, listener } = question;
  const wanted = question.requestFor(target);
  const concessions = new Concessions(wanted, target, models.refused);
  const files = new RequestFiles(wanted, target, question.files);
  const hint = new CacheHint(question.conversation, target, models.takesHints, failures);
  const options = { signal, stallAfter: settings.provider.stallAfter, onText: listener?.write.bind(listener) };
  const started = performance.now();
  let bill = NOTHING_BILLED;
  const spend = (output: Item[], failure?: string): ModelCall => {
    const { cachedInputTokens, ...tokens } = bill;
    const [cost, ms] = [costOf(bill, settings, target.label), Math.round(performance.now() - started)];
    const rare = {
      ...(cachedInputTokens > 0 && { cachedInputTokens }),
      ...(files.unread.length > 0 && { unreadFiles: files.unread }),
      ...(failure && { failure }),
    };
    const who = { agent, model: target.label, provider: target.providerName };
    const spending = { ...who, ...tokens, ...rare, cost, attempts: tries.attempts, ms };
    const call = { request: concessions.applied(), output, spending };
    if (!failure || bill.inputTokens + bill.outputTokens > 0) question.onSpent(call);
    return call;
  };
  // What the refusal names goes first, and the customer's files last.
  const givesWayTo = (refusal: unknown): boolean =>
    hint.yieldTo(refusal) ||
    (!isTransient(refusal) && concessions.yieldTo(refusal)) ||
    hint.withdrawAfter(refusal) ||
    files.yieldTo(refusal);

  for (;;) {
    const { isAfresh } = concessions;
    const request = await files.fill(concessions.applied());
    const { input, digest } = buildInput(request, concessions.recipient, isAfresh);
    const ended = await attempt(target.model, hint.addTo({ ...request, input }), options);
    tries.attempts += 1;
    bill = addBills(bill, ended.bill);
    if ('output' in ended) {
      concessions.remember();
      hint.remember();
      const output = withWireIds(unwrapped(ended.output, wanted), question.callIds ?? []);
      return { call: spend(stamp(output, target, { digest, isAfresh, refused: files.refusal })) };
    }

    const { failure } = ended;
    if (!signal.aborted) listener?.retract();
    const isRefusal = !signal.aborted && !(failure instanceof BadEnding);
    if (isRefusal && givesWayTo(failure)) continue;
    spend([], failureOf(failure).cause);
    return { failure };
  }
}

/** The one layer that retries. Rejects with a `model_error`, which may be a `ProviderOutage`, or with the signal's reason. */
export async function askModel(asking: Asking, question: Question): Promise<ModelCall> {
  const { targets, signal, patience } = question;
  const askedOf = JSON.stringify(targets.map(({ provider, label }) => [provider, label]));
  const tries = question.tries?.askedOf === askedOf ? structuredClone(question.tries) : noTries(askedOf);
  // A side call may be the check of a write's result, which cannot be put off.
  const slotPatience = Math.max(patience, BRIEF_MS, question.tries ? 0 : asking.settings.limits.toolTimeout / 2);
  const outage = (cause: string, until: number, isBrief: boolean): ProviderOutage =>
    new ProviderOutage(cause, until, isBrief && Boolean(question.tries), question.tries && tries);
  for (;;) {
    const next = nextTry(tries, targets.length);
    const target = next && targets[next.model];
    if (!target) throw new RunFailure('model_error', tries.cause);
    const pause = next.notBefore - Date.now();
    if (pause > patience || (!question.tries && !next.isFirstRound))
      throw outage(tries.cause, next.notBefore, next.isFirstRound && pause <= BRIEF_MS);
    // It rejects only for the signal, which is thrown for below.
    if (pause > 0) await Promise.allSettled([sleep(pause, undefined, { signal })]);
    signal.throwIfAborted();

    const ask = (): Promise<Result> => askTarget(asking, question, target, tries, next.failures);
    const result = await asking.models.slots.within(slotPatience, signal, ask);
    if (!result) throw outage('The limit provider.maxConcurrent is reached.', Date.now() + backOff(2), false);
    if ('call' in result) return result.call;
    signal.throwIfAborted();
    noteFailure(tries, next.model, result.failure);
    // A fallback's refusal is no reason to stop waiting for the agent's own model.
    const isFinal = !isTransient(result.failure) && (next.model === 0 || !question.tries || !nextTry(tries, 1));
    if (isFinal) throw new RunFailure('model_error', tries.cause, { cause: result.failure });
  }
}
