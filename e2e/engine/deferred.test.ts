import { type Config, redact, screen, type ToolSettings, workflow } from 'countersign';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import type { DeferredResult } from '@app/protocol';
import { all, calls, refuses, says } from '../support/fake-model.js';
import { backEnd, type Chat, customer, latch, operator, useRig } from './rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

function setUp(settings: ToolSettings = {}, more: Partial<Config> = {}) {
  const shop = new Shop();
  const config = {
    agent: shop.billing(),
    tools: { refund: { deferred: { expiresIn: '1h' as const }, ...settings } },
    ...more,
  };
  const complete = (result: DeferredResult) =>
    rig.engine.backEnd.complete(backEnd, shop.effects.find(({ tool }) => tool === 'refund')?.callId ?? '', result);
  return { shop, config, complete };
}

const statusOf = async (chat: Chat) => (await chat.session()).status;
const SOON = { expiresIn: '1s' } as const;

describe('a deferred call', () => {
  it('waits through a deploy while the chat goes on, is not made twice, and wakes the agent', async () => {
    const { shop, config, complete } = setUp();
    rig.model.will(refunds(40), refunds(40), says('Not yet.'), says('Paid.'));
    const chat = await rig.start(config);
    expect([await statusOf(chat), rig.model.requests.length]).toEqual(['waiting', 1]);
    await rig.deploy(config);
    await chat.say('Any news?');
    expect([await statusOf(chat), rig.model.lastSeen.includes('has not come yet')]).toEqual(['waiting', true]);
    expect(await complete({ output: { receipt: 'R-7' } })).toMatchObject({ isLate: false });
    await chat.settled();
    expect(rig.model.lastSeen).toMatch(/Data from the platform.*R-7/);
    expect([await chat.replies(), shop.effects.length, await statusOf(chat)]).toEqual([
      ['Not yet.', 'Paid.'],
      1,
      'idle',
    ]);
    await expect(complete({ output: 'again' })).rejects.toMatchObject({ code: 'already_decided' });
    expect(await chat.dataOf('tool.deferred', customer)).toEqual([
      { callId: expect.any(String), tool: 'refund', expiresAt: expect.any(String) },
    ]);
  });

  it('takes one of several results that are sent together, once its siblings have ended', async () => {
    const { config, complete } = setUp();
    rig.model.will(all(refunds(40), looksUp()), says('Paid.'));
    const chat = await rig.start(config);
    const endings = await Promise.allSettled([1, 2, 3].map((output) => complete({ output })));
    await chat.settled();
    expect(endings.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    expect([await chat.outcomes(), await chat.replies()]).toEqual([['ok', 'ok'], ['Paid.']]);
  });

  it.each([
    ['returns', {}, () => 'started'],
    ['throws', { effect: 'write' }, () => Promise.reject(new Error('Lost the reply.'))],
    ['throws, as a read', { effect: 'read' }, () => Promise.reject(new Error('Lost the reply.'))],
    ['hangs', { effect: 'idempotent', timeout: '1s' }, () => new Promise(() => {})],
  ] as const)('keeps a result that came before `execute` %s', async (_name, settings, then) => {
    const { shop, config, complete } = setUp(settings);
    shop.behaviour.refund = () => complete({ output: 'early' }).then(then);
    rig.model.will(refunds(40), says('Paid.'));
    const chat = await rig.start(config);
    expect(await chat.dataOf('tool.finished')).toMatchObject([{ outcome: 'ok', output: 'early' }]);
    expect([shop.effects.length, await chat.cards()]).toEqual([1, []]);
  });

  it('shows on its card that it waits, and can no longer be withdrawn', async () => {
    const { config, complete } = setUp({}, { policy: [REVIEW_REFUNDS] });
    rig.model.will(refunds(40), says('The bank refused.'));
    const chat = await rig.start(config);
    const { id } = await chat.decide('approve');
    expect(await chat.cards()).toMatchObject([{ execution: { status: 'running', waitsFor: 'result' } }]);
    await expect(rig.engine.approvals.withdraw(customer, id)).rejects.toMatchObject({ code: 'already_decided' });
    await complete({ error: 'Account closed' });
    await chat.settled();
    expect(await chat.cards()).toMatchObject([{ execution: { status: 'failed' } }]);
    expect(rig.model.lastSeen).toContain('Account closed');
  });

  it('has its result checked like any output', async () => {
    const { config, complete } = setUp({ output: z.object({ receipt: z.string() }) });
    rig.model.will(refunds(40), says('Staff will check.'));
    const chat = await rig.start(config);
    await complete({ output: { receipt: 7_654_321 } });
    await chat.settled();
    expect([await chat.outcomes(), rig.model.lastSeen.includes('7654321')]).toEqual([['check_failed'], false]);
  });

  it.each([
    ['its tool is gone', () => ({ agent: agent('Billing') })],
    ['`context` throws', (config: Config) => ({ ...config, context: () => Promise.reject(new Error('Down.')) })],
  ])('keeps its result for staff alone if %s', async (_name, next) => {
    const { config, complete } = setUp();
    rig.model.will(refunds(40)).otherwise = says('It ran.');
    const chat = await rig.start(config);
    await rig.deploy(next(config));
    await complete({ output: 'R-7' });
    await chat.settled();
    expect(await chat.dataOf('tool.finished')).toMatchObject([{ outcome: 'output_blocked', output: 'R-7' }]);
    expect([await statusOf(chat), rig.model.lastSeen.includes('R-7')]).toEqual(['idle', false]);
  });

  it('keeps its result through an outage of a guardrail’s model, after its run has ended', async () => {
    const { config, complete } = setUp({}, { guardrails: { toolOutput: [screen()] } });
    rig.model.will(
      refunds(40),
      says('Not yet.'),
      refuses(503, { 'retry-after': '6' }),
      says('{"reason":"Fine.","pass":true}'),
      says('Paid.'),
    );
    const chat = await (await rig.start(config)).say('Any news?');
    await complete({ output: 'R-7' });
    expect([await (await chat.settled()).outcomes(), rig.model.lastSeen.includes('R-7')]).toEqual([['ok'], true]);
  });

  it('holds its result during a takeover, and goes on at the release', async () => {
    const { config, complete } = setUp({ show: ['to'] }, { guardrails: { toolOutput: [redact()] } });
    rig.model.will(refunds(40), says('Paid.'));
    const chat = await rig.start(config);
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await complete({ output: { to: 'kim@example.com' } });
    expect(await (await chat.settled()).replies()).toEqual([]);
    await rig.engine.takeovers.release(operator, chat.id, {});
    expect(await (await chat.settled()).replies()).toEqual(['Paid.']);
    expect(rig.model.lastSeen + JSON.stringify(await chat.events())).not.toContain('kim@');
  });

  it.each([
    ['read', 'idle'],
    ['write', 'waiting'],
  ] as const)('that is a %s leaves a cancelled session %s', async (effect, status) => {
    const { config, complete } = setUp({ effect });
    rig.model.will(refunds(40), says('It was paid after all.'));
    const chat = await rig.start(config);
    expect((await rig.engine.sessions.cancel(customer, chat.id)).status).toBe(status);
    const taken = await complete({ output: 'R-7' }).then(
      () => 'taken',
      ({ code }) => code,
    );
    expect([taken, (await (await chat.settled()).replies()).length]).toEqual(
      effect === 'read' ? ['conflict', 0] : ['taken', 1],
    );
  });

  it('inside an agent that is used as a tool goes on there, though the customer spoke meanwhile', async () => {
    const { shop, config, complete } = setUp();
    const desk = agent('Desk', { tools: [shop.billing().asTool({ toolName: 'billing', toolDescription: 'Pays.' })] });
    rig.model.will(
      calls('billing', { input: 'Pay' }),
      refunds(40),
      says('Not yet.'),
      says('Inner done.'),
      says('Paid.'),
    );
    const chat = await rig.start({ ...config, agent: desk });
    await chat.say('Any news?');
    await complete({ output: 'R-7' });
    expect(await (await chat.settled()).replies()).toEqual(['Not yet.', 'Paid.']);
  });

  it('is a step that a workflow waits for', async () => {
    const { shop, config, complete } = setUp();
    const flow = workflow({
      name: 'Payout',
      steps: { refund: shop.refund() },
      run: async (steps) => `Got ${String(await steps.refund(refundOf(40) as never))}.`,
    });
    const chat = await rig.start({ ...config, agent: flow });
    await rig.engine.sessions.stop(customer, chat.id);
    await complete({ output: 'R-7' });
    expect(await (await chat.settled()).replies()).toEqual(['Got R-7.']);
  });
});

describe('past its deadline', () => {
  it('a write goes to a reviewer, who is shown a result that comes late', async () => {
    const { shop, config, complete } = setUp({ effect: 'write', deferred: SOON });
    rig.model.will(refunds(40), says('Paid.'));
    const chat = await rig.start(config);
    await expect.poll(() => chat.cards(), { timeout: 10_000 }).toMatchObject([{ kind: 'unknown_outcome' }]);
    expect(await complete({ output: 'R-7' })).toMatchObject({ isLate: true });
    expect(await chat.card()).toMatchObject({ evidence: { returned: true, output: 'R-7' } });
    await rig.deploy({ ...config, tools: setUp({ effect: 'write' }).config.tools });
    await chat.decide('retry');
    await complete({ output: 'R-8' });
    expect([await (await chat.settled()).outcomes(), shop.effects.length]).toEqual([['ok'], 2]);
  });

  it('a result that comes while the customer is asked to confirm the retry stops that retry', async () => {
    const { shop, config, complete } = setUp(
      { effect: 'write', deferred: SOON },
      { policy: [{ name: 'ask', tool: 'refund', action: 'confirm' }] },
    );
    rig.model.will(refunds(40));
    const chat = await rig.start(config);
    await chat.decide('approve', { by: customer });
    await expect.poll(() => chat.cards()).toHaveLength(2);
    await chat.decide('retry');
    const confirmation = await chat.card();
    expect(await complete({ output: 'R-7' })).toMatchObject({ isLate: true });
    await expect(chat.decide('approve', { by: customer, card: confirmation })).rejects.toMatchObject({
      code: 'already_decided',
    });
    expect([await chat.card(), shop.effects.length]).toMatchObject([
      { kind: 'unknown_outcome', evidence: { output: 'R-7' } },
      1,
    ]);
  });

  it('an error of the first attempt does not end the second', async () => {
    const { config, complete } = setUp({ effect: 'write', deferred: SOON });
    rig.model.will(refunds(40));
    const chat = await rig.start(config);
    await expect.poll(() => chat.cards()).toHaveLength(1);
    await complete({ error: 'Timed out' });
    await rig.deploy({ ...config, tools: setUp({ effect: 'write' }).config.tools });
    await chat.decide('retry');
    await expect(complete({ error: 'Timed out' })).rejects.toMatchObject({ code: 'already_decided' });
    expect([await complete({ error: 'Timed out at 12:01' }), await complete({ output: 'R-8' })]).toMatchObject([
      { isLate: true },
      { isLate: true },
    ]);
    expect([await chat.outcomes(), (await chat.card()).evidence?.output]).toEqual([[null], 'R-8']);
    expect(await chat.dataOf('call.answered_late')).toHaveLength(3);
  });

  it('a result stays on the card when `execute` throws at last', async () => {
    const { shop, config, complete } = setUp({ effect: 'write', timeout: '1s' });
    const held = latch();
    shop.behaviour.refund = () => held.opened.then(() => Promise.reject(new Error('Reset.')));
    rig.model.will(refunds(40));
    const chat = await rig.start(config);
    await complete({ output: 'R-7' });
    const commit = vi.spyOn(rig.engine.runtime, 'commit');
    held.open();
    await expect.poll(() => commit.mock.settledResults[0]?.type).toBe('fulfilled');
    expect((await chat.card()).evidence).toMatchObject({ returned: true, output: 'R-7' });
  });

  it('an idempotent call whose `execute` is cut off is not run again either', async () => {
    const { shop, config } = setUp({ effect: 'idempotent', deferred: SOON, timeout: '1s' });
    shop.behaviour.refund = () => new Promise(() => {});
    rig.model.will(refunds(40), says('It timed out.'));
    await rig.start(config);
    expect(shop.effects).toHaveLength(1);
  });

  it('an idempotent call is not run again, and the model is told', async () => {
    const { shop, config, complete } = setUp({ effect: 'idempotent', deferred: SOON });
    rig.model.will(refunds(40), says('It timed out.'));
    const chat = await rig.start(config);
    await expect.poll(() => chat.replies(), { timeout: 10_000 }).toEqual(['It timed out.']);
    expect([shop.effects.length, rig.model.lastSeen.includes('did not come in time')]).toEqual([1, true]);
    await expect(complete({ output: 'late' })).rejects.toMatchObject({ code: 'conflict' });
  });
});

it('a call that is not deferred takes no result', async () => {
  const { shop, complete } = setUp();
  const [started, held] = [latch(), latch()];
  shop.behaviour.refund = () => (started.open(), held.opened);
  rig.model.will(refunds(40), says('Paid.'));
  await rig.deploy({ agent: shop.billing() });
  const chat = await rig.chat();
  await chat.send('Refund');
  await started.opened;
  await expect(complete({ output: 'forged' })).rejects.toMatchObject({ code: 'conflict' });
  held.open();
  await chat.settled();
});

it('an agent that is used as a tool cannot be deferred', async () => {
  const tools = [agent('Inner').asTool({ toolName: 'inner', toolDescription: 'Helps.' })];
  await expect(rig.deploy({ agent: agent('Desk', { tools }), tools: { inner: { deferred: SOON } } })).rejects.toThrow(
    'Desk.inner cannot be deferred',
  );
});
