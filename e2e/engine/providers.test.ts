import { ScriptedModel, assistantMessage, functionCall } from '@openai/agents/testing';
import { describe, expect, it } from 'vitest';
import type { Delta } from '@app/protocol';
import { FakeModel, hangs, type Move, refuses, says, streams } from '../support/fake-model.js';
import { chatChunk } from '../support/wires/chat.js';
import { useRig } from './rig.js';
import { agent, refundOf, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const streamsCalls = (...deltas: object[]) =>
  streams(...deltas.map((delta) => chatChunk({ tool_calls: [delta] })), chatChunk({}, 'tool_calls'));
const lookup = (order: string, fields: object = {}) => ({
  ...fields,
  function: { name: 'lookup', arguments: JSON.stringify({ order }) },
});
const part = (text: string, fields: object = {}) => ({ ...fields, function: { arguments: text } });
const opening = (fields: object) => ({ ...fields, function: { name: 'lookup', arguments: '' } });

it.each<[string, object[]]>([
  ['no index and no id', [lookup('A'), lookup('B')]],
  ['one index and two ids', [lookup('A', { index: 0, id: 'a' }), lookup('B', { index: 0, id: 'b' })]],
  ['one index and one id', [lookup('A', { index: 0, id: 'a' }), lookup('B', { index: 0, id: 'a' })]],
  ['two indexes and one id', [lookup('A', { index: 0, id: 'a' }), lookup('B', { index: 1, id: 'a' })]],
  [
    'no index, in pieces',
    [opening({ id: 'a' }), part('{"order":'), part('"A"}'), opening({ id: 'b' }), part('{"order":"B"}')],
  ],
  [
    'interleaved pieces',
    [
      opening({ index: 0, id: 'a' }),
      opening({ index: 1, id: 'b' }),
      part('{"order":"B"}', { index: 1 }),
      part('{"order":"A"}', { index: 0 }),
    ],
  ],
  [
    'the name in every piece',
    [
      { index: 0, id: 'a', function: { name: 'lookup', arguments: '{"order":' } },
      { index: 0, id: 'a', function: { name: 'lookup', arguments: '"A"}' } },
      lookup('B', { index: 1 }),
    ],
  ],
  [
    'arguments as an object',
    [
      { function: { name: 'lookup', arguments: { order: 'A' } } },
      { function: { name: 'lookup', arguments: { order: 'B' } } },
    ],
  ],
])('tells parallel calls apart that come with %s', async (_name, deltas) => {
  const shop = new Shop();
  rig.model.will(streamsCalls(...deltas), says('Both.'));
  await rig.start({ agent: shop.billing() });
  expect(shop.ran('lookup')).toEqual([{ order: 'A' }, { order: 'B' }]);
});

it('tells apart two tools without arguments that come with one index', async () => {
  const shop = new Shop();
  const none = { type: 'object', properties: {}, required: [], additionalProperties: false };
  rig.model.will(
    streamsCalls(...['one', 'two'].map((name) => ({ index: 0, function: { name, arguments: '' } }))),
    says('Both.'),
  );
  await rig.start({ agent: agent('Desk', { tools: [shop.tool('one', none), shop.tool('two', none)] }) });
  expect(shop.effects.map(({ tool }) => tool)).toEqual(['one', 'two']);
});

describe('a model call is tried again after', () => {
  const cutOff: Move = (_request, response) =>
    void response
      .writeHead(200)
      .write(`data: ${JSON.stringify(chatChunk({ content: 'Half' }))}\n\n`, () => response.destroy());
  it.each<[string, Move]>([
    ['a 500', refuses(500)],
    ['a 429', refuses(429, { 'retry-after-ms': '10' })],
    ['a stream without a finish_reason', streams(chatChunk({ content: 'Half' }))],
    ['a stream without a chunk', streams()],
    ['an error in the stream', streams({ error: { message: 'Overloaded' } })],
    ['a broken connection', cutOff],
    ['a stall', hangs],
  ])('%s, and its text is dropped', async (_name, failure) => {
    rig.model.will(failure, says('Whole.'));
    await rig.deploy({ agent: agent('Desk'), provider: { stallAfter: failure === hangs ? '2s' : '60s' } });
    const deltas: Delta[] = [];
    rig.engine.signals.on('delta', (delta) => deltas.push(delta));
    const chat = await (await rig.chat()).say('Hello');
    const [message] = await chat.dataOf('message.assistant');
    const finished = (await chat.dataOf('model.finished')).at(-1);
    expect([await chat.replies(), finished]).toMatchObject([['Whole.'], { attempts: 2 }]);
    expect(deltas.filter(({ messageId }) => messageId === message?.messageId).map(({ text }) => text)).toEqual([
      'Whole.',
    ]);
  });
});

describe('a run fails at once for', () => {
  const incomplete = {
    type: 'response.incomplete',
    response: { id: 'r', status: 'incomplete', output: [], incomplete_details: { reason: 'max_output_tokens' } },
  };
  it.each<[string, Move, 'chat' | 'responses']>([
    ['a 400', refuses(400), 'chat'],
    ['a call cut short by length', streams(chatChunk({ tool_calls: [lookup('A')] }, 'length')), 'chat'],
    ['an incomplete response', streams(incomplete), 'responses'],
    ['a refusal', streams(chatChunk({ refusal: 'No.' }, 'stop')), 'chat'],
  ])('%s', async (_name, failure, api) => {
    const shop = new Shop();
    rig.model.will(failure);
    const chat = await rig.start({ agent: shop.billing(), provider: { api } });
    expect([await chat.failures(), rig.model.requests.length, shop.effects]).toEqual([['model_error'], 1, []]);
  });
});

it('turns to the fallback after four attempts, in one layer', async () => {
  const spare = (await FakeModel.start()).will(says('Spare here.'));
  rig.model.otherwise = refuses(503);
  const chat = await rig.start({
    agent: agent('Desk'),
    provider: { fallback: { baseUrl: spare.baseUrl, model: 'spare' } },
  });
  await spare.close();
  expect([rig.model.requests.length, await chat.dataOf('model.finished')]).toMatchObject([
    4,
    [{ model: 'spare', attempts: 5 }],
  ]);
});

it('estimates usage that the provider leaves out, and asks again after an empty reply', async () => {
  rig.model.will(streams(chatChunk({ reasoning: 'Hm.' }, 'stop')), streams(chatChunk({ content: 'Hi.' }, 'stop')));
  const chat = await rig.start({ agent: agent('Desk') });
  expect([await chat.replies(), await chat.dataOf('model.finished')]).toMatchObject([
    ['Hi.'],
    [{ estimated: true }, { estimated: true }],
  ]);
  expect((await chat.session()).usage.inputTokens).toBeGreaterThan(0);
  expect(rig.model.requests[1]?.messages).toEqual(rig.model.requests[0]?.messages);
});

it('gives an agent with its own Model the same gate', async () => {
  const shop = new Shop();
  const model = new ScriptedModel([
    [functionCall('refund', refundOf(40), { callId: 'one' })],
    [assistantMessage('Paid.')],
  ]);
  const chat = await rig.start({ agent: shop.billing({ model }), policy: [REVIEW_REFUNDS] });
  expect(shop.effects).toEqual([]);
  await chat.decide('approve');
  expect([shop.ran('refund'), await chat.replies(), rig.model.requests]).toEqual([[refundOf(40)], ['Paid.'], []]);
});
