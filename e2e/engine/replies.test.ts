import { setDefaultOpenAIClient } from '@openai/agents';
import { AzureOpenAI } from 'openai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { all, calls, type Move, refuses, says, streams } from '../support/fake-model.js';
import { sendEvents, USAGE } from '../support/model-wire.js';
import { chatChunk } from '../support/wires/chat.js';
import { useRig } from './rig.js';
import { ROUTES } from './routes.js';
import { looksUp } from './shop.js';
import { type Route, Stage } from './situations.js';

const rig = useRig();

type RouteName = keyof typeof ROUTES;
const stageFor = (name: RouteName = 'Chat Completions') => new Stage(rig, ROUTES[name](rig.model.baseUrl));
const endsWith = (ending: string | null): Move => ({ ...all(says('Your refund will not be'), looksUp()), ending });

describe('nothing is shown or run of a reply that', () => {
  it.each<[RouteName, string]>([
    ['Chat Completions', 'content_filter'],
    ['Responses', 'content_filter'],
    ['Responses', 'max_output_tokens'],
    ['Anthropic’s client', 'refusal'],
    ['Anthropic’s client', 'max_tokens'],
    ['Google’s client', 'SAFETY'],
  ])('%s ends with %s, and it is not asked for again', async (route, ending) => {
    const stage = stageFor(route);
    stage.will(endsWith(ending));
    const chat = await stage.start();
    expect([await chat.replies(), stage.shop.effects]).toEqual([[], []]);
    expect(await chat.dataOf('run.failed')).toEqual([
      { code: 'model_error', message: expect.stringContaining(ending) },
    ]);
    expect((await chat.session()).usage).toMatchObject({ inputTokens: USAGE.input, outputTokens: USAGE.output });
  });

  it.each<[RouteName, string | null]>([
    ['Chat Completions', 'error'],
    ['Gemini on Chat Completions', 'function_call_filter: MALFORMED_FUNCTION_CALL'],
    ['DeepSeek', 'insufficient_system_resource'],
    ['Responses', null],
    ['Anthropic’s client', null],
    ['Google’s client', null],
    ['Google’s client', 'MALFORMED_FUNCTION_CALL'],
  ])('%s ends with %s, and it is asked for again', async (route, ending) => {
    const stage = stageFor(route);
    stage.will(endsWith(ending), says('Whole.'));
    const chat = await stage.start();
    expect([await chat.replies(), stage.shop.effects]).toEqual([['Whole.'], []]);
    expect((await chat.session()).usage.inputTokens).toBeGreaterThan(USAGE.input);
  });
});

describe('staff, and not the customer, see the cause of', () => {
  const error = { code: 400, message: 'Provider returned error', metadata: { raw: 'The real cause' } };
  const failed = {
    id: 'r',
    status: 'failed',
    output: [],
    error: { code: 'invalid_prompt', message: 'The real cause' },
  };
  it.each<[string, RouteName, Move]>([
    ['an error at the top of a chunk', 'Chat Completions', streams({ error })],
    ['an error in a choice', 'Chat Completions', streams({ choices: [{ index: 0, delta: {}, error }] })],
    ['an error as the JSON body of a 200', 'Chat Completions', refuses(200, {}, error)],
    ['a failed response', 'Responses', streams({ type: 'response.failed', response: failed })],
    ['no credit', 'Responses', refuses(429, {}, { code: 'insufficient_quota', message: 'The real cause' })],
  ])('%s, which is not retried', async (_name, route, failure) => {
    const stage = stageFor(route);
    stage.will(failure);
    const chat = await stage.start();
    expect((await chat.dataOf('run.failed'))[0]?.message).toContain('The real cause');
    expect(JSON.stringify(await chat.events(chat.user))).not.toContain('real cause');
  });

  it('a 400 from Anthropic, which is retried only without the cache hint', async () => {
    const stage = stageFor('Anthropic’s client');
    const refusal = refuses(400, {}, { type: 'invalid_request_error', message: 'The real cause' });
    stage.will(refusal, refusal);
    const chat = await stage.start();
    expect((await chat.dataOf('run.failed'))[0]?.message).toContain('The real cause');
    expect(JSON.stringify(await chat.events(chat.user))).not.toContain('real cause');
  });
});

it('reads content that is a list of parts, and sends its thinking back', async () => {
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] };
  const content = [thinking, { type: 'text', text: 'Hello.' }];
  rig.model.will(streams(chatChunk({ content }, 'stop')), says('Bye.'));
  const chat = await (await stageFor().start()).say('Bye.');
  expect([await chat.replies(), rig.model.requests[1]?.messages[2]?.content]).toEqual([['Hello.', 'Bye.'], content]);
});

it.each<[RouteName, object]>([
  ['DeepSeek', { reasoning_content: '' }],
  ['Claude at OpenRouter', { reasoning_details: [{ type: 'reasoning.text', text: 'Let me see.' }] }],
])('sends the reasoning of %s back', async (route, fields) => {
  const call = { index: 0, id: 'a', function: { name: 'lookup', arguments: '{"order":"A"}' } };
  const empty = streams(chatChunk({ reasoning_content: '', tool_calls: [call] }, 'tool_calls'));
  rig.model.will(route === 'DeepSeek' ? empty : looksUp(), says('Found.'));
  await stageFor(route).start();
  expect(rig.model.requests[1]?.messages[2]).toMatchObject(fields);
});

it.each<[RouteName, RegExp]>([
  ['Responses', /"type":"reasoning"/],
  ['Anthropic’s client', /"type":"thinking"/],
  ['Google’s client', /thoughtSignature/],
])('keeps the reasoning of %s through a pause with a message in it', async (route, reasoning) => {
  const stage = stageFor(route);
  stage.will(
    { calls: [{ name: 'refund', args: { order: 'A-1', amount: 4 } }] },
    looksUp(),
    says('Wait.'),
    says('Paid.'),
  );
  await (await (await stage.start()).say('Any news?')).decide('approve');
  expect(rig.model.lastSeen.split(reasoning).length - 1).toBeGreaterThanOrEqual(2);
});

it.each<[RouteName, string]>([
  ['Chat Completions', ': thinking\n\n'],
  ['Anthropic’s client', 'event: ping\ndata: {"type":"ping"}\n\n'],
])('takes keep-alives from %s for no stall', async (route, keepAlive) => {
  const { model }: Route = ROUTES[route](rig.model.baseUrl);
  rig.model.will(async (_request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(keepAlive);
    let beats = 0;
    await vi.waitUntil(() => response.write(keepAlive) && (beats += 1) > 50, { interval: 50, timeout: 60_000 });
    return says('Thought through.');
  });
  const chat = await new Stage(rig, { model, provider: { stallAfter: '2s' } }).start();
  expect(await chat.dataOf('model.finished')).toMatchObject([{ attempts: 1 }]);
});

it('bills thinking tokens, failed attempts, and cached input at its own price', async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 10, total_tokens: 1100 };
  const cached = { ...usage, prompt_tokens_details: { cached_tokens: 800 } };
  rig.model.will(
    (_request, response) => sendEvents(response, [{ ...chatChunk({ content: 'Half' }, 'error'), usage }]),
    streams({ ...chatChunk({ content: 'Whole.' }, 'stop'), usage: cached }),
  );
  const chat = await stageFor().start({ prices: { fake: { input: 10, cachedInput: 1, output: 100 } } });
  expect(await chat.dataOf('model.finished')).toMatchObject([
    { inputTokens: 1000, outputTokens: 100, cost: expect.closeTo(0.02, 6), failure: expect.any(String) },
    { inputTokens: 1000, cachedInputTokens: 800, outputTokens: 100, cost: expect.closeTo(0.0128, 6) },
  ]);
});

it('uses the client given to setDefaultOpenAIClient', async () => {
  const endpoint = rig.model.baseUrl.replace('/v1', '');
  const defaultHeaders = { 'x-team': 'support' };
  setDefaultOpenAIClient(new AzureOpenAI({ endpoint, apiKey: 'key', apiVersion: '2025-04-01', defaultHeaders }));
  onTestFinished(() => setDefaultOpenAIClient(undefined as never));
  rig.model.will(refuses(500), says('Hello.'));
  const chat = await new Stage(rig, { provider: { baseUrl: undefined, model: 'desk' } }).start();
  expect([await chat.dataOf('model.finished'), rig.model.lastHttp]).toMatchObject([
    [{ attempts: 2 }],
    {
      url: '/openai/deployments/desk/chat/completions?api-version=2025-04-01',
      headers: { 'api-key': 'key', ...defaultHeaders },
    },
  ]);
});

describe('a long number in arguments that came as an object runs nothing', () => {
  const args = { order: 'A-1', amount: 2 ** 63 };
  const piece = { index: 0, id: 'call_1', function: { name: 'refund', arguments: args } };
  it.each<[RouteName, Move]>([
    ['Chat Completions', streams(chatChunk({ tool_calls: [piece] }, 'tool_calls'))],
    ['Google’s client', calls('refund', args)],
  ])('on %s', async (route, move) => {
    const stage = stageFor(route);
    stage.will(move, says('Which amount?'));
    const chat = await stage.start();
    expect([await chat.cards(), await chat.outcomes()]).toEqual([[], ['invalid']]);
    expect(rig.model.lastSeen).toContain('too long to be held exactly');
    expect(rig.model.lastSeen).not.toContain('isRounded');
  });
});

it('stops asking for usage at a server that refuses `stream_options`', async () => {
  const detail = [{ type: 'extra_forbidden', loc: ['body', 'stream_options'], msg: 'Extra inputs are not permitted' }];
  const asMistral: Move = (_request, response) =>
    void response.writeHead(422, { 'content-type': 'application/json' }).end(JSON.stringify({ message: { detail } }));
  rig.model.will(asMistral, says('One.'), says('Two.'));
  const chat = await (await stageFor().start()).say('More');
  expect(await chat.replies()).toEqual(['One.', 'Two.']);
  expect(rig.model.requests.map((request) => 'stream_options' in request)).toEqual([true, false, false]);
});
