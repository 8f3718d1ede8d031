import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { contentOf } from '../support/model-wire.js';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { customer, latch, useRig } from './rig.js';
import { agent, looksUp, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const lastResult = () => contentOf(rig.model.requests.at(-1)?.messages.at(-1));
const forever = () => new Promise(() => {});

describe('a mistake of the model goes back to it, and reaches no tool or reviewer', () => {
  const plain = {
    type: 'object',
    properties: {
      items: { type: 'array', items: { type: 'object', properties: { qty: { type: 'integer' } } } },
      kind: { enum: ['a', 'b'] },
    },
    required: ['kind'],
    additionalProperties: false,
  };
  it.each<[string, ReturnType<typeof calls>, RegExp]>([
    ['an unknown tool', calls('no such.tool'), /no tool named "no such.tool". You have: refund/],
    ['broken JSON', calls('refund', '{"order": "A'), /not valid JSON/],
    ['a list', calls('refund', []), /must be a JSON object/],
    ['a wrong type', refunds('forty'), /amount: .*expected number/],
    ['a broken refinement', calls('span', { from: 2, to: 1 }), /to: must come after from/],
    ['a missing field in JSON Schema', calls('order', {}), /kind: must have required/],
    [
      'a nested field in JSON Schema',
      calls('order', { kind: 'a', items: [{ qty: 1.5 }] }),
      /items.0.qty: must be integer/,
    ],
    ['a wrong choice in strict JSON Schema', calls('strict_order', { kind: 'c' }), /kind: .*\["a","b"\]/],
    ['endless nesting', calls('order', `{"kind":${'['.repeat(5000)}${']'.repeat(5000)}}`), /nested too deeply/],
  ])('%s', async (_name, mistake, told) => {
    const shop = new Shop();
    const span = z
      .object({ from: z.number(), to: z.number() })
      .refine(({ from, to }) => to > from, { path: ['to'], error: 'must come after from' });
    const tools = [
      shop.refund(),
      shop.tool('span', span),
      shop.tool('order', plain, { strict: false }),
      shop.tool('strict_order', plain),
    ];
    rig.model.will(mistake, says('Sorry.'));
    const chat = await rig.start({
      agent: agent('Billing', { tools }),
      policy: [{ name: 'all', tool: '*', action: 'review' }],
    });
    expect(lastResult()).toMatch(told);
    expect([shop.effects, await chat.cards(), await chat.replies()]).toEqual([[], [], ['Sorry.']]);
  });
});

it('accepts an optional field that is left out or null, in zod and in strict JSON Schema', async () => {
  const shop = new Shop();
  const schema = {
    type: 'object',
    properties: { note: { type: 'string' } },
    required: [],
    additionalProperties: false,
  };
  const tools = [shop.tool('zod', z.object({ note: z.string().optional() })), shop.tool('json', schema)];
  rig.model.will(
    all(calls('zod'), calls('json')),
    all(calls('zod', { note: null }), calls('json', { note: null })),
    says('Done.'),
  );
  await rig.start({ agent: agent('Desk', { tools }) });
  expect(shop.effects.map(({ args }) => args)).toEqual([{}, {}, {}, {}]);
});

describe('a tool that throws', () => {
  it.each<[string, object, string]>([
    ['a read', { tools: { refund: { effect: 'read' } } }, 'the model'],
    ['an idempotent write', { tools: { refund: { effect: 'idempotent' } } }, 'the model'],
    ['a write', { tools: { refund: { effect: 'write' } } }, 'a reviewer'],
    ['an ungated tool of no stated effect', {}, 'the model'],
  ])('as %s goes to %3$s', async (_name, config, who) => {
    const shop = new Shop();
    shop.behaviour.refund = () => Promise.reject(new Error('socket hang up'));
    rig.model.will(refunds(40)).otherwise = says('It failed.');
    const chat = await rig.start({ agent: shop.billing(), ...config });
    const seen = [shop.effects.length, await chat.outcomes(), (await chat.cards()).map(({ kind }) => kind)];
    expect(seen).toEqual(who === 'a reviewer' ? [1, [null], ['unknown_outcome']] : [1, ['error'], []]);
  });

  it('after its approval needs the same roles, and no withdrawal closes its card', async () => {
    const shop = new Shop();
    shop.behaviour.refund = () => Promise.reject(new Error('socket hang up'));
    const billing = agent('Billing', { tools: [shop.refund({ errorFunction: null })] });
    rig.model.will(refunds(40), refunds(40), says('Being checked.'), says('It did not go through.'));
    const chat = await rig.start({ agent: billing, policy: [{ ...REVIEW_REFUNDS, roles: ['reviewer'] }] });
    await chat.decide('approve');
    const card = await chat.card();
    expect(card).toMatchObject({
      kind: 'unknown_outcome',
      roles: ['reviewer'],
      why: expect.stringContaining('socket hang up'),
    });
    await expect(rig.engine.approvals.withdraw(customer, card.id)).rejects.toMatchObject({ code: 'invalid' });
    await chat.say('Try again');
    await chat.decide('mark_failed');
    expect([shop.effects.length, await chat.outcomes()]).toEqual([1, ['marked_failed', 'duplicate']]);
    expect((await chat.cards())[0]?.execution).toEqual({ status: 'failed', outcome: 'marked_failed' });
  });
});

describe('a tool that times out', () => {
  it('runs again under the same id if it is a read, three times at most', async () => {
    const shop = new Shop();
    shop.behaviour.lookup = forever;
    rig.model.will(looksUp(), says('No luck.'));
    await rig.start({ agent: shop.billing(), tools: { lookup: { effect: 'read', timeout: '0.05s' } } });
    expect([shop.effects.length, new Set(shop.effects.map(({ callId }) => callId)).size]).toEqual([3, 1]);
    expect(lastResult()).toContain('did not answer');
  });

  it('goes to a reviewer if it is a write, with its late result as evidence', async () => {
    const [shop, late] = [new Shop(), latch<string>()];
    shop.behaviour.refund = () => late.opened;
    rig.model.will(refunds(40), says('It went through.'));
    const chat = await rig.start({ agent: agent('Billing', { tools: [shop.refund({ timeoutMs: 50 })] }) });
    expect(await chat.card()).toMatchObject({ kind: 'unknown_outcome', evidence: null });
    late.open('receipt 12');
    await expect.poll(async () => (await chat.card()).evidence).toMatchObject({ returned: true, output: 'receipt 12' });
    await chat.decide('mark_done', { result: { receipt: 12 } });
    expect([shop.effects.length, lastResult()]).toEqual([1, expect.stringContaining('{"receipt":12}')]);
  });

  it('is not retried on facts that have changed, since the first attempt may have changed them', async () => {
    const shop = new Shop();
    shop.behaviour.refund = forever;
    const refund = { timeout: '0.05s' as const, preview: () => ({ facts: { paid: shop.effects.length } }) };
    rig.model.will(refunds(40));
    const chat = await rig.start({ agent: shop.billing(), tools: { refund } });
    await chat.decide('retry');
    expect([shop.effects.length, await chat.card()]).toMatchObject([
      1,
      { kind: 'unknown_outcome', preview: { facts: { paid: 1 } } },
    ]);
  });
});

describe('an output that fails its check', () => {
  it('is kept from the model, and told apart from an error', async () => {
    const shop = new Shop();
    shop.behaviour.lookup = (_args, attempt) => (attempt === 1 ? { total: 'maintenance' } : '{"total":9}');
    rig.model.will(looksUp(), looksUp('B'), says('Nine.'));
    const chat = await rig.start({
      agent: shop.billing(),
      tools: { lookup: { effect: 'read', output: z.object({ total: z.number() }) } },
    });
    expect(await chat.dataOf('tool.finished')).toMatchObject([
      { outcome: 'check_failed', output: { total: 'maintenance' } },
      { outcome: 'ok' },
    ]);
    expect(rig.model.lastSeen).toMatch(/total: .*expected number/);
    expect([rig.model.lastSeen.includes('maintenance'), (await chat.session()).attention]).toEqual([false, null]);
  });

  it.each([
    ['says what is wrong', () => 'the ledger has no such refund'],
    ['throws', () => Promise.reject(new Error('the ledger has no connection'))],
  ])('flags the session when the verify of a write %s', async (_name, verify) => {
    rig.model.will(refunds(40), says('Staff are checking.'));
    const chat = await rig.start({ agent: new Shop().billing(), tools: { refund: { effect: 'write', verify } } });
    expect(lastResult()).toMatch(/the ledger has no.*may have taken effect/);
    expect((await chat.session()).attention?.cause).toBe('check_failed');
  });
});

it('caps the output that reaches the model, without splitting a character', async () => {
  const shop = new Shop();
  shop.behaviour.lookup = () => '😀'.repeat(1000);
  rig.model.will(looksUp(), says('Long.'));
  await rig.start({ agent: shop.billing(), tools: { lookup: { maxOutput: 5 } } });
  expect(lastResult()).toBe('😀😀\ufffd\n[Cut here: 1995 more characters are left out.]');
});

it('stores NUL, lone surrogates and cycles from a model or a tool', async () => {
  const [shop, dirty] = [new Shop(), 'a\u0000b\ud800c'];
  const cyclic: Record<string, unknown> = {};
  cyclic.self = cyclic;
  shop.behaviour.lookup = () => ({ [dirty]: dirty, big: 1n });
  shop.behaviour.email = () => cyclic;
  rig.model.will(
    all(says(dirty), looksUp(dirty), calls('email', { to: 'x' }), calls(dirty, dirty, dirty), handsTo('Nobody')),
    says(dirty),
  );
  const preview = () => ({ summary: dirty, facts: { [dirty]: dirty } });
  const chat = await rig.start({
    agent: shop.billing(),
    tools: { lookup: { preview } },
    policy: [{ name: 'r', tool: 'lookup', action: 'review' }],
  });
  const card = await chat.decide('approve', { note: dirty });
  expect(shop.ran('lookup')).toEqual([card.arguments]);
  expect([await chat.replies(), await chat.failures()]).toEqual([['a\ufffdb\ufffdc', 'a\ufffdb\ufffdc'], []]);
});
