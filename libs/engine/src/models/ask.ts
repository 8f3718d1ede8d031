import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest } from '@openai/agents';
import { messageOf, type Settings } from '@app/config';
import type { EventData } from '@app/protocol';
import type { Item } from '../sdk/items.js';
import { RunFailure } from '../state/runs.js';
import { attempt, type Completion } from './attempt.js';
import type { Target } from './models.js';
import { isTransient, pauseAfter } from './retry.js';

export type Spending = EventData<'model.finished'>;

export interface Question {
  agent: string;
  targets: Target[];
  requestFor(target: Target): ModelRequest;
  signal: AbortSignal;
  /** Called as each attempt begins. The text of an earlier attempt no longer counts. */
  listen?(): ((text: string) => void) | undefined;
}

const CHARACTERS_PER_TOKEN = 4;
const MAX_CAUSE_LENGTH = 1000;

/** A provider that reports no usage must not be free, or no budget would hold. */
function usageOf(request: ModelRequest, { output, inputTokens, outputTokens }: Completion) {
  if (inputTokens + outputTokens > 0) return { inputTokens, outputTokens, estimated: false };
  const estimate = (value: unknown): number => Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);
  const sent = [request.systemInstructions, request.input, request.tools, request.handoffs];
  return { inputTokens: estimate(sent), outputTokens: estimate(output), estimated: true };
}

/** The one layer that retries. Rejects with a `model_error`, or with the signal's reason. */
export async function askModel(
  settings: Settings,
  question: Question,
): Promise<{ request: ModelRequest; output: Item[]; spending: Spending }> {
  const { agent, signal } = question;
  const started = performance.now();
  let attempts = 0;
  let failure: unknown;
  const giveUp = (): RunFailure =>
    new RunFailure(
      'model_error',
      `Model attempt ${attempts} failed: ${messageOf(failure).slice(0, MAX_CAUSE_LENGTH)}`,
      { cause: failure },
    );

  for (const target of question.targets) {
    const request = question.requestFor(target);
    for (let tries = 1; ; tries += 1) {
      attempts += 1;
      try {
        const options = { signal, stallAfter: settings.provider.stallAfter, onText: question.listen?.() };
        const completion = await attempt(target.model, request, options);
        const usage = usageOf(request, completion);
        const price = settings.prices.get(target.label) ?? { input: 0, output: 0 };
        const cost = (usage.inputTokens * price.input + usage.outputTokens * price.output) / 1e6;
        const ms = Math.round(performance.now() - started);
        return {
          request,
          output: completion.output,
          spending: { agent, model: target.label, ...usage, cost, attempts, ms },
        };
      } catch (error) {
        signal.throwIfAborted();
        failure = error;
      }
      if (!isTransient(failure)) throw giveUp();
      const pause = pauseAfter(failure, tries, target !== question.targets.at(-1));
      if (pause === undefined) break;
      await sleep(pause, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
  throw giveUp();
}
