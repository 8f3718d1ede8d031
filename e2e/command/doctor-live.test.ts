import { afterEach, beforeEach, expect, it } from 'vitest';
import { type Config, parseSettings } from '@app/config';
import { compileConfig } from '@app/engine';
import { probeModels } from '@app/evals';
import { ROUTES } from '../engine/routes.js';
import { agent, Shop } from '../engine/shop.js';
import { ABLE } from '../support/able-model.js';
import { FakeModel, type Move, refuses, says } from '../support/fake-model.js';
import { freePort } from '../support/loopback.js';
import { runCommand } from '../support/server-process.js';

let model: FakeModel;
beforeEach(async () => void (model = await FakeModel.start()));
afterEach(async () => {
  await model.close();
  expect(model.faults).toEqual([]);
});

async function probe(config: Partial<Config>) {
  const provider = { baseUrl: model.baseUrl, model: 'fake', ...config.provider };
  const results = [];
  for await (const result of probeModels(
    await compileConfig(parseSettings({ agent: agent('Desk'), ...config, provider })),
  ))
    results.push(result);
  return results;
}

it('the command prints each trial, and exits with 1 at a failure', async () => {
  model.will(...ABLE.slice(0, 4), refuses(401, {}, { message: 'Incorrect API key.' }));
  const env = { OPENAI_BASE_URL: model.baseUrl };
  const { code, stdout } = await runCommand(['doctor', '--live', '--config', 'e2e/command/release.config.ts'], { env });
  expect([code, ...stdout.trimEnd().split('\n').slice(-5)]).toEqual([
    1,
    expect.stringMatching(/^ok +\S+ \(Triage\): a tool call \(110 tokens\)$/),
    expect.stringMatching(/^ok .*a handoff/),
    expect.stringMatching(/^failed .*a pause with a message in it/),
    expect.stringContaining('401 Incorrect API key.'),
    expect.stringContaining('Check provider.apiKey'),
  ]);
});

it('tries each model and the fallback once, with the agent’s settings and none of its tools or words', async () => {
  const shop = new Shop();
  const own = agent('Claude', ROUTES['Anthropic’s client'](model.baseUrl));
  const modelSettings = { temperature: 0.2, toolChoice: 'refund' };
  const handoffs = [agent('Twin', { modelSettings }), own];
  model.will(...ABLE, ...ABLE, ...ABLE);
  const results = await probe({
    agent: shop.billing({ modelSettings, handoffs }),
    provider: { fallback: { model: 'reasoner', api: 'responses' } },
  });
  expect(results.map(({ model: name, problem }) => problem ?? name)).toEqual(
    ['fake (Billing)', 'own model (Claude)', 'reasoner (fallback)'].flatMap((name) => [name, name, name]),
  );
  expect(model.requests[0]).toMatchObject({ temperature: 0.2 });
  expect(model.lastSeen).toMatch(/Is it done yet.*Not yet.*Done\./);
  expect([shop.effects, JSON.stringify(model.requests).match(/Billing|"refund"/)]).toEqual([[], null]);
});

it.each<[string, Move, RegExp]>([
  ['an unknown model', refuses(404, {}, { message: 'model "fake" not found' }), /not know.*provider\.model/],
  ['a wrong path', refuses(404, {}, { message: 'Not Found' }), /provider\.baseUrl.*\/v1.*provider\.api/],
  ['no credit', refuses(429, {}, { code: 'insufficient_quota' }), /Add credit/],
  ['a refused setting', refuses(400, {}, { message: "Unsupported parameter: 'temperature'" }), /modelSettings/],
  ['a cut reply', { text: 'Half', ending: 'length' }, /maxTokens/],
  ['a model that calls no tool', says('It has shipped.'), /provider\.model.*can call tools/],
])('names the setting to change for %s, and spends no more', async (_name, move, advice) => {
  model.will(move);
  expect(await probe({})).toMatchObject([{ trial: 'a tool call', advice: expect.stringMatching(advice) }]);
});

it('says that a server is not there', async () => {
  expect(await probe({ provider: { baseUrl: `http://127.0.0.1:${await freePort()}/v1` } })).toMatchObject([
    { problem: expect.stringContaining('ECONNREFUSED'), advice: expect.stringContaining('provider.baseUrl') },
  ]);
});
