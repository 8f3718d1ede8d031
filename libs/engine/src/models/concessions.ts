import type { ModelRequest } from '@openai/agents';
import { failureOf } from './failure.js';
import { type Recipient, shortDigestOf } from './input/origin.js';
import type { Target } from './models.js';
import { withSchemaInInstructions } from './typed-output.js';

/* What a request can give way on, if a provider refuses it by name. */
const LASTING = ['schema', 'store', 'usage', 'blankReasoning'] as const;
const CONCESSIONS = [...LASTING, 'reasoning'] as const;
type Concession = (typeof CONCESSIONS)[number];

interface Terms {
  refusal: RegExp;
  isIn(request: ModelRequest, target: Target): boolean;
}

const TERMS: Record<Concession, Terms> = {
  schema: {
    refusal: /response_format|json[_ ]schema|structured output|text\.format|response.?mime|output_(config|format)/i,
    isIn: ({ outputType }) => outputType !== 'text',
  },
  // Chat Completions stores nothing unless it is asked to, so `false` can go unsaid.
  store: {
    refusal: /["'`]store\\?["'`]|(argument supplied|parameter|field): store\b/,
    isIn: ({ modelSettings }, { api }) => api === 'chat' && modelSettings.store === false,
  },
  // Mistral has refused the field, and reports usage unasked.
  usage: { refusal: /stream_options/, isIn: (_request, { api }) => api === 'chat' },
  // DeepSeek under a name that does not say so. It wants the field even on messages that it did not write.
  blankReasoning: {
    refusal: /reasoning_content.{0,80}(passed back|missing)|missing.{0,20}reasoning_content/i,
    isIn: (_request, { api }) => api === 'chat',
  },
  // As when a stored item has expired, the key is another account's, or a builder's `Model` is at another provider.
  reasoning: {
    refusal: /reasoning(?![_.]effort)|thinking.{0,2} block|signature|extra_content|encrypted.content|item with id/i,
    isIn: ({ input }) => typeof input !== 'string' && input.some((item) => !('role' in item) || item.role !== 'user'),
  },
};

/** What one question gives up at one model. */
export class Concessions {
  private readonly made = new Set<Concession>();

  /** `known` is what this process has seen refused. The history itself remembers a concession on `reasoning`. */
  constructor(
    private readonly request: ModelRequest,
    private readonly target: Target,
    private readonly known: Set<string>,
  ) {
    if (known.size === 0) return;
    for (const one of LASTING) if (known.has(this.keyOf(one))) this.made.add(one);
  }

  get recipient(): Recipient {
    return { ...this.target, needsReasoning: this.made.has('blankReasoning') };
  }

  get isAfresh(): boolean {
    return this.made.has('reasoning');
  }

  /** Says whether the error names something that can still be given up. */
  yieldTo(error: unknown): boolean {
    const { status = 400, cause } = failureOf(error);
    const concession = CONCESSIONS.find(
      (one) => !this.made.has(one) && TERMS[one].refusal.test(cause) && TERMS[one].isIn(this.request, this.target),
    );
    if (!concession || ![400, 404, 422].includes(status)) return false;
    this.made.add(concession);
    return true;
  }

  /** Call once a request with these concessions has been answered. */
  remember(): void {
    for (const one of LASTING) if (this.made.has(one)) this.known.add(this.keyOf(one));
  }

  applied(): ModelRequest {
    const { request, made } = this;
    if (made.size === 0) return request;
    const modelSettings = { ...request.modelSettings };
    if (made.has('store')) modelSettings.store = undefined;
    if (made.has('usage')) modelSettings.providerData = { ...modelSettings.providerData, stream_options: undefined };
    return {
      ...(made.has('schema') ? { ...withSchemaInInstructions(request), outputType: 'text' } : request),
      modelSettings,
    };
  }

  private keyOf(concession: (typeof LASTING)[number]): string {
    const { provider, label } = this.target;
    const { outputType, modelSettings } = this.request;
    const refused = { schema: outputType, store: modelSettings.store, usage: true, blankReasoning: true };
    return shortDigestOf(provider, label, concession, refused[concession]);
  }
}
