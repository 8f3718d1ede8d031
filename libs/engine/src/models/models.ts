import { type Agent, getDefaultModel, type Model, type ModelProvider } from '@openai/agents';
import { OpenAIChatCompletionsModel, OpenAIResponsesModel } from '@openai/agents';
import type { Settings } from '@app/config';
import { unlessStray } from '../base/stray-errors.js';
import { embed } from './embed.js';
import { type Server, serverOf } from './endpoints.js';
import { type Recipient, shortDigestOf } from './input/origin.js';
import { CUSTOM_PROVIDER, isOpenAI, providerNameAt } from './provider-name.js';
import { Slots } from './slots.js';

export interface Target extends Recipient {
  model: Model;
  /** For prices and events: the model's name, or the agent's when it brings its own `Model`. */
  label: string;
  /** For events and spans. */
  providerName: string;
  /** At OpenAI's own host, and not at one that speaks its protocol. */
  isAtOpenAI?: boolean;
  /** Whether anyone chose this model, as the SDK counts that. */
  isExplicit: boolean;
}

/** What an `asTool()` run config can put in place of the config's provider. */
export interface ModelOverrides {
  model?: string | Model;
  modelProvider?: ModelProvider;
}

/** For the models that we make. Nothing says where a builder's own `Model` sends its requests. */
const providers = new WeakMap<Model, Pick<Target, 'provider' | 'providerName' | 'isAtOpenAI'>>();

/** A gateway serves many makers' models at one URL. Their names start differently, as `gemini-3` and `mistral-small` do. */
const makerOf = (name: string): string => /^[a-z]*/i.exec(name)?.[0] ?? '';

function providerAt(server: Server): ModelProvider {
  return {
    getModel(given) {
      const [isChat, name] = [server.api === 'chat', given || getDefaultModel()];
      const model = new (isChat ? OpenAIChatCompletionsModel : OpenAIResponsesModel)(server.client(), name);
      providers.set(model, {
        provider: shortDigestOf(server.api, server.baseUrl, isChat && makerOf(name)),
        providerName: providerNameAt(server.baseUrl),
        isAtOpenAI: isOpenAI(server.baseUrl),
      });
      return model;
    },
  };
}

function targetOf(model: Model, fields: Pick<Target, 'label' | 'name' | 'isExplicit'>): Target {
  const api =
    model instanceof OpenAIChatCompletionsModel ? 'chat' : model instanceof OpenAIResponsesModel ? 'responses' : 'own';
  // One adapter class serves every maker, so only an agent's own replies are known to be its model's.
  const provider = api === 'own' ? `own:${fields.label}` : api;
  return { model, api, provider, providerName: CUSTOM_PROVIDER, ...providers.get(model), ...fields };
}

/** Finds the model that serves an agent. */
export class Models {
  readonly provider: ModelProvider;
  /** See `Concessions`. */
  readonly refused = new Set<string>();
  /** See `CacheHint`. */
  readonly takesHints = new Map<string, boolean>();
  readonly slots: Slots;
  private readonly providerName: string;
  private readonly defaultName?: string;
  private readonly fallback?: { provider: ModelProvider; name: string };
  private readonly embeddings?: { server: Server; name: string };

  constructor({ provider, memory }: Settings) {
    const { fallback } = provider;
    const embeddings = memory.longTerm?.embeddings;
    const server = serverOf(provider);
    this.provider = providerAt(server);
    this.providerName = providerNameAt(server.baseUrl);
    this.slots = new Slots(provider.maxConcurrent);
    this.defaultName = provider.model;
    this.fallback = fallback && { provider: providerAt(serverOf(provider, fallback)), name: fallback.model };
    this.embeddings = embeddings && { server: serverOf(provider, embeddings), name: embeddings.model };
  }

  /** Of the provider that an agent of the main conversation asks first. */
  providerNameFor(agent: Pick<Agent, 'model'> | undefined): string {
    return typeof agent?.model === 'object' ? CUSTOM_PROVIDER : this.providerName;
  }

  async embed(texts: string[]): Promise<number[][]> {
    if (!this.embeddings) throw new Error('No embedding model is configured.');
    return embed(this.embeddings.server.client(), this.embeddings.name, texts);
  }

  /** The agent's model, then the fallback if there is one. Rejects with a `ConfigError` if either lacks a key. */
  async targetsFor(agent: Pick<Agent, 'name' | 'model'>, overrides: ModelOverrides = {}): Promise<Target[]> {
    const chosen = agent.model || overrides.model || this.defaultName || '';
    const provider = overrides.modelProvider ?? this.provider;
    const first =
      typeof chosen === 'string'
        ? targetOf(await unlessStray('getModel', () => provider.getModel(chosen)), {
            label: chosen || getDefaultModel(),
            name: chosen,
            isExplicit: chosen !== '',
          })
        : targetOf(chosen, { label: agent.name, isExplicit: true });
    if (!this.fallback) return [first];
    const { name } = this.fallback;
    return [first, targetOf(await this.fallback.provider.getModel(name), { label: name, name, isExplicit: true })];
  }
}
