import { setDefaultOpenAIClient } from '@openai/agents';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { parseSettings } from '@app/config';
import { compileConfig } from '@app/engine';
import { probeModels } from '@app/evals';
import { ABLE } from '../../e2e/support/able-model.js';
import { FakeModel } from '../../e2e/support/fake-model.js';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  setDefaultOpenAIClient(undefined as never);
});

it.each([
  ['openai', 'OPENAI_API_KEY', 'https://api.openai.com/v1/responses'],
  ['azure', 'AZURE_OPENAI_API_KEY', 'https://desk.example/openai/deployments/your-deployment/chat/completions'],
  ['anthropic', 'ANTHROPIC_API_KEY', 'https://api.anthropic.com/v1/messages'],
  ['gemini', 'GEMINI_API_KEY', 'https://generativelanguage.googleapis.com/v1beta/openai/chat/completions'],
  ['openrouter', 'OPENROUTER_API_KEY', 'https://openrouter.ai/api/v1/chat/completions'],
  ['deepseek', 'DEEPSEEK_API_KEY', 'https://api.deepseek.com/chat/completions'],
  ['mistral', 'MISTRAL_API_KEY', 'https://api.mistral.ai/v1/chat/completions'],
  ['ollama', undefined, 'http://127.0.0.1:11434/v1/chat/completions'],
  ['llama-cpp', undefined, 'http://127.0.0.1:8080/v1/chat/completions'],
])('the config for %s passes the trials of doctor --live', async (name, variable, route) => {
  const model = (await FakeModel.start()).will(...ABLE);
  onTestFinished(() => model.close());
  const [realFetch, asked] = [fetch, new Set<string>()];
  vi.stubGlobal('fetch', (url: string | URL, init: RequestInit) => {
    const { origin, pathname } = new URL(url);
    asked.add(origin + pathname);
    return realFetch(new URL(pathname, model.baseUrl), init);
  });
  for (const unset of ['OPENAI_API_KEY', 'OPENAI_BASE_URL', 'ANTHROPIC_BASE_URL']) vi.stubEnv(unset, undefined);
  vi.stubEnv('AZURE_OPENAI_ENDPOINT', 'https://desk.example');
  if (variable) vi.stubEnv(variable, 'the-key');

  const { default: config } = await import(`./${name}.config.ts`);
  const problems = [];
  for await (const { problem } of probeModels(await compileConfig(parseSettings(config)))) problems.push(problem);
  expect([problems, model.faults, [...asked]]).toEqual([[undefined, undefined, undefined], [], [route]]);
  expect(JSON.stringify(model.lastHttp?.headers).includes('the-key')).toBe(variable !== undefined);
});
