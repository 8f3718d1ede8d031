import { getDefaultOpenAIClient } from '@openai/agents';
import OpenAI from 'openai';
import { ConfigError, type Endpoint } from '@app/config';
import { namesServer } from '../agents/endpoint-warnings.js';
import { defaultOpenAIKey, usesResponsesByDefault } from '../sdk/internals.js';
import { tapClient } from '../sdk/response-body.js';

/** An OpenAI-compatible server. Its client is made on first use, since a config whose agents bring their models has none. */
export interface Server {
  api: 'chat' | 'responses';
  baseUrl: string;
  /** Throws a `ConfigError` if there is no key. */
  client(): OpenAI;
}

const OPENAI_URL = 'https://api.openai.com/v1';

const NO_KEY =
  'There is no model key. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model, or `provider` in the config.';

const apiAtOpenAI = (): Server['api'] => (usesResponsesByDefault() ? 'responses' : 'chat');

function serverAt({ baseUrl, apiKey, api = baseUrl ? 'chat' : apiAtOpenAI() }: Endpoint): Server {
  let client: OpenAI | undefined;
  return {
    api,
    baseUrl: baseUrl ?? OPENAI_URL,
    client() {
      if (!baseUrl && !apiKey) throw new ConfigError(NO_KEY);
      // Local servers want no key, and the client insists on one.
      return (client ??= new OpenAI({ baseURL: baseUrl ?? null, apiKey: apiKey || 'none', maxRetries: 0 }));
    },
  };
}

/**
 * The config's server, or that of its fallback or embeddings. As in the SDK, what the config says comes first, then
 * `setDefaultOpenAIClient`, then the environment. One provider's key is never sent to another.
 */
export function serverOf(provider: Endpoint, part: Endpoint = {}): Server {
  if (part.baseUrl) return serverAt(part);
  const own = { baseUrl: provider.baseUrl, apiKey: part.apiKey ?? provider.apiKey, api: part.api ?? provider.api };
  const client = namesServer(own) ? undefined : (getDefaultOpenAIClient() as OpenAI | undefined);
  if (!client) {
    const baseUrl = own.baseUrl ?? (process.env.OPENAI_BASE_URL || undefined);
    return serverAt({ ...own, baseUrl, apiKey: own.apiKey ?? defaultOpenAIKey() });
  }
  tapClient(client);
  const api = own.api ?? (client.baseURL === OPENAI_URL ? apiAtOpenAI() : 'chat');
  return { api, baseUrl: client.baseURL, client: () => client };
}
