import { expect, it } from 'vitest';
import { providerNameAt } from './provider-name.js';

it.each([
  ['https://api.openai.com/v1', 'openai'],
  ['https://shop.openai.azure.com/openai/v1', 'azure.ai.openai'],
  ['https://generativelanguage.googleapis.com/v1beta/openai', 'gcp.gemini'],
  ['https://api.mistral.ai/v1', 'mistral_ai'],
  ['https://user:hush@gateway.example:8443/api.openai.com?key=hush', 'gateway.example'],
])('calls the provider at %s %s', (url, name) => {
  expect(providerNameAt(url)).toBe(name);
});
