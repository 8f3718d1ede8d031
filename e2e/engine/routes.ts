import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { aisdk } from '@openai/agents-extensions/ai-sdk';
import type { Route } from './situations.js';

/** Each API and manner of thinking that the fake model knows, given its URL. */
export const ROUTES = {
  'Chat Completions': () => ({}),
  DeepSeek: () => ({ provider: { model: 'deepseek-reasoner' } }),
  'Gemini on Chat Completions': () => ({ provider: { model: 'gemini-3' } }),
  'Claude at OpenRouter': () => ({ provider: { model: 'anthropic/claude' } }),
  Responses: () => ({ provider: { api: 'responses', model: 'reasoner' } }),
  'Anthropic’s client': (baseURL) => ({
    model: aisdk(createAnthropic({ baseURL, apiKey: 'key' })('claude-sonnet-4-5')),
  }),
  'Google’s client': (baseURL) => ({
    model: aisdk(createGoogleGenerativeAI({ baseURL, apiKey: 'key' })('gemini-3-pro-preview')),
  }),
} satisfies Record<string, (baseUrl: string) => Route>;
