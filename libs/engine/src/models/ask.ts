import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest } from '@openai/agents';
import type { Settings } from '@app/config';
import type { EventData } from '@app/protocol';
import type { Item } from '../sdk/items.js';
import { RunFailure } from '../state/runs.js';
import { attempt } from './attempt.js';
import { Concessions } from './concessions.js';
import { BadEnding } from './endings.js';
import { failureOf } from './failure.js';
import { buildInput } from './input/build-input.js';
import { withWireIds } from './input/call-ids.js';
import { stamp } from './input/origin.js';
import type { Models, Target } from './models.js';
import { isTransient, pauseAfter } from './retry.js';
import { unwrapped } from './typed-output.js';
import { addBills, costOf, NOTHING_BILLED } from './usage.js';

export type Spending = EventData<'model.finished'>;

/** All attempts at one model. `request.input` is the history that they were built from. */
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

type Result = { attempts: number } & ({ call: ModelCall } | { failure: unknown });

async function askTarget(
  { settings, models }: Asking,
  question: Question,
  target: Target,
  before: number,
): Promise<Result> {
  const { agent, signal, listener } = question;
  const wanted = question.requestFor(target);
  const concessions = new Concessions(wanted, target, models.refused);
  const options = { signal, stallAfter: settings.provider.stallAfter, onText: listener?.write.bind(listener) };
  const started = performance.now();
  let [bill, attempts] = [NOTHING_BILLED, before];
  const spend = (output: Item[], failure?: string): ModelCall => {
    const { cachedInputTokens, ...tokens } = bill;
    const [cost, ms] = [costOf(bill, settings, target.label), Math.round(performance.now() - started)];
    const rare = { ...(cachedInputTokens > 0 && { cachedInputTokens }), ...(failure && { failure }) };
    const spending = {
      agent,
      model: target.label,
      provider: target.providerName,
      ...tokens,
      ...rare,
      cost,
      attempts,
      ms,
    };
    const call = { request: concessions.applied(), output, spending };
    if (!failure || bill.inputTokens + bill.outputTokens > 0) question.onSpent(call);
    return call;
  };

  for (let failures = 0; ;) {
    const { isAfresh } = concessions;
    const request = concessions.applied();
    const { input, digest } = buildInput(request, target, isAfresh);
    const ended = await attempt(target.model, { ...request, input }, options);
    attempts += 1;
    bill = addBills(bill, ended.bill);
    if ('output' in ended) {
      concessions.remember();
      const output = withWireIds(unwrapped(ended.output, wanted), question.callIds ?? []);
      return { attempts, call: spend(stamp(output, target, { digest, isAfresh })) };
    }

    const { failure } = ended;
    if (!signal.aborted) listener?.retract();
    const mayPass = !signal.aborted && isTransient(failure);
    if (!signal.aborted && !mayPass && !(failure instanceof BadEnding) && concessions.yieldTo(failure)) continue;
    const pause = mayPass ? pauseAfter(failure, (failures += 1), target !== question.targets.at(-1)) : undefined;
    // It rejects only for the signal, which the caller throws for.
    if (pause !== undefined) await Promise.allSettled([sleep(pause, undefined, { signal })]);
    if (pause !== undefined && !signal.aborted) continue;
    spend([], failureOf(failure).cause);
    return { attempts, failure };
  }
}

/** The one layer that retries. Rejects with a `model_error`, or with the signal's reason. */
export async function askModel(asking: Asking, question: Question): Promise<ModelCall> {
  let result: Result = { attempts: 0, failure: undefined };
  for (const target of question.targets) {
    result = await askTarget(asking, question, target, result.attempts);
    if ('call' in result) return result.call;
    question.signal.throwIfAborted();
    if (!isTransient(result.failure)) break;
  }
  const { attempts, failure } = result;
  throw new RunFailure('model_error', `Model attempt ${attempts} failed: ${failureOf(failure).cause}`, {
    cause: failure,
  });
}
