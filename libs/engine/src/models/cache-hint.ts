import type { ModelRequest, ModelSettings } from '@openai/agents';
import { isObject } from '@app/protocol';
import { digestOf } from '../base/digest.js';
import { isAdapter } from '../sdk/adapter.js';
import { failureOf } from './failure.js';
import type { Target } from './models.js';
import { saysContextTooLong } from './overflow.js';
import { isTransient } from './retry.js';

type ProviderData = NonNullable<ModelSettings['providerData']>;

const KEY_LENGTH = 32;
/** A gateway may choke on a hint with a 500, so a question that has failed this often at a model that has never taken one goes on without. */
const MAX_FAILURES = 2;

/** A key counts even with `undefined` for its value, which is how a builder turns a hint off. */
function hasKey(value: unknown, name: RegExp): boolean {
  if (Array.isArray(value)) return value.some((one) => hasKey(one, name));
  return isObject(value) && Object.entries(value).some(([key, one]) => name.test(key) || hasKey(one, name));
}

/** OpenAI routes by `user` where there is no key, so that is a builder's choice too. */
function forOpenAI({ modelSettings: { providerData } }: ModelRequest, conversation: string): ProviderData | undefined {
  if (hasKey(providerData, /^(prompt_cache_key|user)$/)) return undefined;
  return { ...providerData, prompt_cache_key: digestOf(conversation).slice(0, KEY_LENGTH) };
}

/** The ai-sdk's other clients ignore these options. Anthropic allows four marks, so a builder who sets any is left to it. */
function forAnthropic({ modelSettings: { providerData }, input, tools }: ModelRequest): ProviderData | undefined {
  if (hasKey([providerData, input, tools], /^cache_?control$/i)) return undefined;
  const options: ProviderData | undefined = providerData?.providerOptions;
  const anthropic = { ...options?.anthropic, cacheControl: { type: 'ephemeral' } };
  return { ...providerData, providerOptions: { ...options, anthropic } };
}

/**
 * Asks one model to cache one question's prompt. The builder did not ask for the hint, so it is given up if the model refuses it.
 * A server that only copies OpenAI's protocol gets none.
 */
export class CacheHint {
  private state: 'unsent' | 'sent' | 'withdrawn' | 'off';
  private attemptsWithout = 0;

  /** `takesHints` is what this process has learnt of each model. Without a `conversation`, no hint is given. */
  constructor(
    private readonly conversation: string | undefined,
    private readonly target: Target,
    private readonly takesHints: Map<string, boolean>,
    failures: number,
  ) {
    this.state = failures < MAX_FAILURES || takesHints.get(this.key) ? 'unsent' : 'off';
  }

  /** Call once for each attempt. */
  addTo(request: ModelRequest): ModelRequest {
    if (this.state === 'withdrawn') this.attemptsWithout += 1;
    if (this.state === 'withdrawn' || this.state === 'off') return request;
    const providerData = this.providerDataFor(request);
    if (!providerData) return request;
    this.state = 'sent';
    return { ...request, modelSettings: { ...request.modelSettings, providerData } };
  }

  /** Says whether the error names the hint. If so, this model gets no more of them. */
  yieldTo(error: unknown): boolean {
    if (this.state !== 'sent' || !/prompt_cache_key|cache_?control/i.test(failureOf(error).cause)) return false;
    this.takesHints.set(this.key, false);
    this.state = 'off';
    return true;
  }

  /** Says whether to ask again without the hint, for a refusal that names nothing, from a model that has yet to take one. */
  withdrawAfter(error: unknown): boolean {
    if (this.state !== 'sent' || this.takesHints.get(this.key)) return false;
    if (isTransient(error) || saysContextTooLong(error)) return false;
    this.state = 'withdrawn';
    return true;
  }

  /** Call once answered. The hint is blamed only if leaving it out was enough, and the model has never taken one. */
  remember(): void {
    const isKnown = this.state === 'sent' || this.attemptsWithout === 1;
    if (isKnown && !this.takesHints.has(this.key)) this.takesHints.set(this.key, this.state === 'sent');
  }

  private get key(): string {
    return `${this.target.provider} ${this.target.label}`;
  }

  private providerDataFor(request: ModelRequest): ProviderData | undefined {
    const { conversation, target } = this;
    if (conversation === undefined || this.takesHints.get(this.key) === false) return undefined;
    if (target.isAtOpenAI) return forOpenAI(request, conversation);
    return isAdapter(target.model) ? forAnthropic(request) : undefined;
  }
}
