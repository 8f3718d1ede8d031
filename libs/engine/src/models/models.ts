import { type Agent, getDefaultModel, type Model, type ModelProvider } from '@openai/agents';
import { OpenAIChatCompletionsModel, OpenAIResponsesModel } from '@openai/agents';
import OpenAI from 'openai';
import { ConfigError, type Endpoint, type Settings } from '@app/config';
import { tidyReasoningFields } from './chat-quirks.js';
import { embed } from './embed.js';

export interface Target {
  model: Model;
  /** For prices and events: the model's name, or the agent's when it brings its own `Model`. */
  label: string;
  /** The name that the SDK would derive default settings from. */
  name?: string;
  /** Whether anyone chose this model, as the SDK counts that. */
  isExplicit: boolean;
}

/** What an `asTool()` run config can put in place of the config's provider. */
export interface ModelOverrides {
  model?: string | Model;
  modelProvider?: ModelProvider;
}

const NO_KEY =
  'There is no model key. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model, or `provider` in the config.';

function clientAt({ baseUrl, apiKey }: Endpoint): OpenAI {
  if (!baseUrl && !apiKey) throw new ConfigError(NO_KEY);
  // Local servers want no key, and the client insists on one. Retries are ours alone.
  return new OpenAI({ baseURL: baseUrl ?? null, apiKey: apiKey || 'none', maxRetries: 0 });
}

function providerAt(endpoint: Endpoint): ModelProvider {
  const { baseUrl, api = baseUrl ? 'chat' : 'responses' } = endpoint;
  let client: OpenAI | undefined;
  return {
    getModel(name) {
      client ??= tidyReasoningFields(clientAt(endpoint));
      return new (api === 'chat' ? OpenAIChatCompletionsModel : OpenAIResponsesModel)(
        client,
        name || getDefaultModel(),
      );
    },
  };
}

/** Finds the model that serves an agent. */
export class Models {
  readonly provider: ModelProvider;
  private readonly defaultName?: string;
  private readonly fallback?: { provider: ModelProvider; name: string };

  private readonly embeddings?: Endpoint & { model: string };
  private embeddingClient?: OpenAI;

  constructor({ provider: { fallback, ...own }, memory }: Settings) {
    const baseUrl = own.baseUrl ?? (process.env.OPENAI_BASE_URL || undefined);
    const main = { api: own.api, baseUrl, apiKey: own.apiKey ?? process.env.OPENAI_API_KEY };
    this.provider = providerAt(main);
    this.defaultName = own.model;
    // One provider's key is never sent to another.
    this.fallback = fallback && {
      provider: providerAt(fallback.baseUrl ? fallback : { ...main, ...fallback }),
      name: fallback.model,
    };
    const embeddings = memory.longTerm?.embeddings;
    this.embeddings = embeddings && (embeddings.baseUrl ? embeddings : { ...main, ...embeddings });
  }

  async embed(texts: string[]): Promise<number[][]> {
    if (!this.embeddings) throw new Error('No embedding model is configured.');
    return embed((this.embeddingClient ??= clientAt(this.embeddings)), this.embeddings.model, texts);
  }

  /** The agent's model, then the fallback if there is one. Rejects with a `ConfigError` if either lacks a key. */
  async targetsFor(agent: Pick<Agent, 'name' | 'model'>, overrides: ModelOverrides = {}): Promise<Target[]> {
    const chosen = agent.model || overrides.model || this.defaultName || '';
    const provider = overrides.modelProvider ?? this.provider;
    const first: Target =
      typeof chosen === 'string'
        ? {
            model: await provider.getModel(chosen),
            label: chosen || getDefaultModel(),
            name: chosen,
            isExplicit: chosen !== '',
          }
        : { model: chosen, label: agent.name, isExplicit: true };
    if (!this.fallback) return [first];
    const { name } = this.fallback;
    return [first, { model: await this.fallback.provider.getModel(name), label: name, name, isExplicit: true }];
  }
}
