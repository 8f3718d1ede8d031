import { type ModelSettings, setDefaultOpenAIClient } from '@openai/agents';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished } from 'vitest';
import { calls, refuses, says } from '../support/fake-model.js';
import { PrefixCache } from '../support/prefix-cache.js';
import { useRig } from './rig.js';
import { ROUTES } from './routes.js';
import { looksUp, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const sent = (field: string): unknown[] => rig.model.requests.map((request) => request[field]);

/** Takes a request for any host to the fake model. */
const toLoopback: typeof fetch = (url, init) =>
  fetch(new URL(new URL(url instanceof Request ? url.url : url).pathname, rig.model.baseUrl), init);

it('extends each request through memories, a plan, a pause and a restart, and starts anew only at a compaction', async () => {
  const config = {
    agent: new Shop().billing(),
    agents: { Billing: { plan: true } },
    policy: [REVIEW_REFUNDS],
    memory: { longTerm: true, working: { budget: 3000, keepTurns: 2 } },
  };
  rig.model.will(calls('remember', { text: 'Wants parcels left next door.' }), says('Noted.'));
  await rig.start(config);
  rig.model.requests.length = 0;

  const steps = ['Look', 'Pay'].map((title) => ({ title, check: null }));
  rig.model.will(calls('make_plan', { goal: 'Settle up', steps }), looksUp(), refunds(5));
  rig.model.otherwise = () => says(`Answer ${rig.model.requests.length}.`);
  const chat = await (await rig.chat()).say('Refund A-1.');
  await chat.say('And where is my parcel?');
  await rig.deploy(config);
  rig.model.will(calls('finish_step', { step: 1, result: 'Found.' }));
  await chat.decide('approve');
  for (let turn = 0; turn < 7; turn += 1) await chat.say(`${turn} ${'word '.repeat(350)}`);

  const cache = new PrefixCache();
  const readings = rig.model.requests.filter(({ tools }) => tools).map((request) => cache.read(request));
  const breaks = readings.slice(1).filter(({ served }, index) => served < readings[index].sent);
  expect([breaks.length, (await chat.dataOf('memory.compacted')).length]).toEqual([1, 1]);
  expect(JSON.stringify(rig.model.requests)).toMatch(/next door.*currentStep/);
});

describe('OpenAI', () => {
  function startAt(baseURL: string, api: 'chat' | 'responses', modelSettings: ModelSettings = {}) {
    setDefaultOpenAIClient(new OpenAI({ baseURL, apiKey: 'key', fetch: toLoopback }));
    onTestFinished(() => setDefaultOpenAIClient(undefined as never));
    rig.model.otherwise = says('Yes.');
    return rig.start({ agent: new Shop().billing({ modelSettings }), provider: { baseUrl: undefined, api } });
  }
  const OPENAI = 'https://api.openai.com/v1';

  it.each(['chat', 'responses'] as const)('gets one key for each session on %s, which is not its id', async (api) => {
    const chat = await startAt(OPENAI, api);
    await chat.say('Again.');
    await (await rig.chat()).say('Hello');
    const [first, second, other] = sent('prompt_cache_key');
    expect([first, second]).toEqual([expect.stringMatching(/^[\w-]{32}$/), first]);
    expect(other).not.toBe(first);
    expect(JSON.stringify(rig.model.requests)).not.toContain(chat.id);
  });

  it.each([
    [{ prompt_cache_key: 'mine' }, 'mine'],
    [{ extraBody: { prompt_cache_key: 'mine' } }, 'mine'],
    [{ prompt_cache_key: undefined }, undefined],
    [{ user: 'someone' }, undefined],
  ])('gets the builder’s own %o', async (providerData, key) => {
    await startAt(OPENAI, 'responses', { providerData });
    expect(sent('prompt_cache_key')).toEqual([key]);
  });

  it.each(['http://openai/v1', 'https://desk.openai.azure.com/openai/v1'])(
    'is not %s, which gets no key',
    async (url) => {
      await startAt(url, 'chat');
      expect(sent('prompt_cache_key')).toEqual([undefined]);
    },
  );

  it('is asked without the key once it has refused it', async () => {
    rig.model.will(refuses(400, {}, { message: 'Unknown parameter: prompt_cache_key.' }));
    const chat = await (await startAt(OPENAI, 'chat')).say('Again.');
    expect(sent('prompt_cache_key')).toEqual([expect.any(String), undefined, undefined]);
    expect(await chat.replies()).toEqual(['Yes.', 'Yes.']);
  });
});

describe('a model behind the ai-sdk adapter', () => {
  const EPHEMERAL = { type: 'ephemeral' };
  const VAGUE = refuses(400, {}, { type: 'invalid_request_error', message: 'Bad request.' });

  async function converse(modelSettings: ModelSettings = {}) {
    rig.model.otherwise = says('Yes.');
    const route = ROUTES['Anthropic’s client'](rig.model.baseUrl);
    const chat = await rig.start({ agent: new Shop().billing({ ...route, modelSettings }) });
    return chat.say('Again.');
  }

  it('is asked to cache, beside the builder’s other options', async () => {
    await converse({ providerData: { providerOptions: { anthropic: { metadata: { userId: 'u' } } } } });
    expect(sent('cache_control')).toEqual([EPHEMERAL, EPHEMERAL]);
    expect(sent('metadata').at(-1)).toEqual({ user_id: 'u' });
  });

  it.each([{ ...EPHEMERAL, ttl: '1h' }, undefined])('gets the builder’s own %o', async (cacheControl) => {
    await converse({ providerData: { providerOptions: { anthropic: { cacheControl } } } });
    expect(sent('cache_control')).toEqual([cacheControl, cacheControl]);
  });

  it('is sent nothing of it by another maker’s client', async () => {
    rig.model.will(says('Yes.'));
    await rig.start({ agent: new Shop().billing(ROUTES['Google’s client'](rig.model.baseUrl)) });
    expect(JSON.stringify(rig.model.requests)).not.toMatch(/cache|ephemeral/i);
  });

  it.each([
    ['by name', refuses(500, {}, { message: 'No such field: cache_control.' })],
    ['in other words', VAGUE],
    ['as forbidden', refuses(403, {}, { message: 'Not on this plan.' })],
  ])('answers, and is no longer asked to cache, once it has refused %s', async (_how, refusal) => {
    rig.model.will(refusal);
    const chat = await converse();
    expect(sent('cache_control')).toEqual([EPHEMERAL, undefined, undefined]);
    expect(await chat.replies()).toEqual(['Yes.', 'Yes.']);
  });

  it('answers through a gateway that breaks on the hint', async () => {
    rig.model.otherwise = (request, response) =>
      request.cache_control ? refuses(500)(request, response) : says('Yes.');
    const chat = await rig.start({ agent: new Shop().billing(ROUTES['Anthropic’s client'](rig.model.baseUrl)) });
    expect(sent('cache_control')).toEqual([EPHEMERAL, EPHEMERAL, undefined]);
    expect(await chat.replies()).toEqual(['Yes.']);
  });

  it('is still asked after a refusal that was about something else', async () => {
    rig.model.will(VAGUE, VAGUE);
    await converse();
    expect(sent('cache_control')).toEqual([EPHEMERAL, undefined, EPHEMERAL]);
  });

  it('is not asked twice for a refusal, once it has taken the hint', async () => {
    rig.model.will(says('Yes.'), VAGUE);
    await (await converse()).say('Once more.');
    expect(sent('cache_control')).toEqual([EPHEMERAL, EPHEMERAL, EPHEMERAL]);
  });
});
