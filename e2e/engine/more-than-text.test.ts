import { type Config, redact, type ToolSettings } from 'countersign';
import { describe, expect, it } from 'vitest';
import { says, streams } from '../support/fake-model.js';
import { customer, useRig } from './rig.js';
import { ROUTES } from './routes.js';
import { agent, looksUp, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

describe('sources', () => {
  const RETURNS = { url: 'https://shop.example/returns', title: 'Returns' };
  const chunk = (delta: object, more = {}, finish: string | null = null) => ({
    id: 'c',
    choices: [{ index: 0, delta, finish_reason: finish }],
    ...more,
  });
  const citing = (...cited: object[]) =>
    streams(
      chunk({ content: 'Thirty days.' }),
      chunk(
        {
          annotations: cited.map((one) => ({
            type: 'url_citation',
            url_citation: { start_index: 0, end_index: 6, ...one },
          })),
        },
        {},
        'stop',
      ),
    );
  const message = {
    type: 'message',
    id: 'msg_1',
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text: 'Thirty days.', annotations: [{ type: 'url_citation', ...RETURNS }] }],
  };

  async function sourcesOf(config: Partial<Config> = {}) {
    const chat = await rig.start({ agent: agent('Desk'), ...config });
    const [answer] = await chat.dataOf('message.assistant', customer);
    expect(answer?.text).toBe('Thirty days.');
    return { chat, sources: answer?.sources };
  }

  it('come from Chat Completions, once each and only if they lead to the web', async () => {
    rig.model.will(citing(RETURNS, { ...RETURNS, title: 'Again' }, { url: 'javascript:alert(1)', title: 'Click' }));
    expect((await sourcesOf()).sources).toEqual([RETURNS]);
  });

  it('come from Responses', async () => {
    rig.model.will(
      streams({ type: 'response.completed', response: { id: 'r', status: 'completed', output: [message] } }),
    );
    expect((await sourcesOf({ provider: { api: 'responses' } })).sources).toEqual([RETURNS]);
  });

  it('come from Google’s client', async () => {
    const groundingMetadata = { groundingChunks: [{ web: { uri: RETURNS.url, title: RETURNS.title } }] };
    rig.model.will(
      streams({
        candidates: [
          { content: { role: 'model', parts: [{ text: 'Thirty days.' }] }, finishReason: 'STOP', groundingMetadata },
        ],
      }),
    );
    expect((await sourcesOf({ agent: agent('Desk', ROUTES['Google’s client'](rig.model.baseUrl)) })).sources).toEqual([
      RETURNS,
    ]);
  });

  it('come from a list beside the chunks, which is not sent back', async () => {
    rig.model.will(streams(chunk({ content: 'Thirty days.' }, { citations: [RETURNS.url] }, 'stop')), says('Bye.'));
    const { chat, sources } = await sourcesOf();
    await chat.say('Thanks');
    expect([sources, rig.model.lastSeen.includes(RETURNS.url)]).toEqual([[{ url: RETURNS.url }], false]);
  });

  it.each([
    ['pass', RETURNS, [RETURNS]],
    ['are dropped if they do not pass', { ...RETURNS, title: 'Ticket of kim@example.com' }, undefined],
  ])('%s the output guardrails', async (_name, cited, expected) => {
    rig.model.will(citing(cited));
    expect((await sourcesOf({ guardrails: { output: [redact()] } })).sources).toEqual(expected);
  });
});

describe('what a tool shows', () => {
  const ORDER = { id: 'A-1', contact: 'kim@example.com', margin: 12 };

  async function finished(lookup: ToolSettings, output: unknown = ORDER, config: Partial<Config> = {}) {
    const shop = new Shop();
    shop.behaviour.lookup = () => output;
    rig.model.will(looksUp()).otherwise = says('Here.');
    const chat = await rig.start({ agent: shop.billing(), tools: { lookup }, ...config });
    expect(JSON.stringify(await chat.events(customer))).not.toContain('margin');
    return (await chat.dataOf('tool.finished', customer))[0];
  }

  it.each<[string, ToolSettings, unknown, object | undefined]>([
    ['is nothing by default', {}, ORDER, undefined],
    ['can be some keys', { show: ['id', 'toString'] }, ORDER, { id: 'A-1' }],
    ['can be some keys of JSON text', { show: ['id'] }, JSON.stringify(ORDER), { id: 'A-1' }],
    ['can be made by a function', { show: (order: typeof ORDER) => ({ Order: order.id }) }, ORDER, { Order: 'A-1' }],
    ['is nothing if that throws', { show: () => Promise.reject(new Error('Bug.')) }, ORDER, undefined],
    ['is nothing if that is too large', { show: () => ({ all: 'x'.repeat(20_000) }) }, ORDER, undefined],
  ])('%s', async (_name, settings, output, shown) => {
    const { outcome, shown: seen } = (await finished(settings, output)) ?? {};
    expect([outcome, seen]).toEqual(['ok', shown]);
  });

  it('is as the guardrails left it', async () => {
    const { shown } =
      (await finished({ show: ['id', 'contact'] }, ORDER, { guardrails: { toolOutput: [redact()] } })) ?? {};
    expect(shown).toEqual({ id: 'A-1', contact: expect.not.stringContaining('kim') });
  });

  it.each(['block', 'review'] as const)('is nothing if a guardrail says %s', async (action) => {
    const toolOutput = [{ name: 'all', check: () => ({ action, reason: 'No.' }) }];
    expect(await finished({ show: ['id'] }, ORDER, { guardrails: { toolOutput } })).not.toHaveProperty('shown');
  });
});

it('a customer reads the customerSummary of a review, and no more of its preview', async () => {
  const preview = () => ({ summary: 'Third refund this month', customerSummary: 'A refund of $40' });
  rig.model.will(refunds(40));
  const chat = await rig.start({
    agent: new Shop().billing(),
    tools: { refund: { preview } },
    policy: [REVIEW_REFUNDS],
  });
  const card = await rig.engine.approvals.get(customer, (await chat.card()).id);
  expect([card.summary, JSON.stringify(card).includes('Third')]).toEqual(['A refund of $40', false]);
});
