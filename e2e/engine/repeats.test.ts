import { createCustomSpan, setCurrentSpan } from '@openai/agents';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { calls, handsTo, says } from '../support/fake-model.js';
import { customer, latch, operator, reviewer, useRig } from './rig.js';
import { agent, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const WRITE = { refund: { effect: 'write' as const } };
const delegates = (input: string) => calls('billing', { input });
const managerOf = (shop: Shop) => agent('Manager', { tools: [shop.billing().asTool({ toolName: 'billing' })] });

describe('a write is not made again', () => {
  it('by a second inner agent, before the outer one has heard of the first', async () => {
    const [shop, asked, go] = [new Shop(), latch(), latch()];
    rig.model.will(
      delegates('Refund'),
      refunds(40),
      () => (asked.open(), go.opened.then(() => delegates('Refund, please'))),
      refunds(40),
    );
    rig.model.otherwise = says('Fine.');
    const chat = await rig.start({ agent: managerOf(shop), policy: [REVIEW_REFUNDS] });
    const { id, digest = '' } = await chat.card();
    await Promise.all([chat.send('Any news?'), asked.opened]);
    await rig.engine.approvals.decide(reviewer, id, { decision: 'approve', digest });
    go.open();
    expect([await (await chat.settled()).outcomes(), shop.effects.length]).toEqual([
      ['ok', 'ok', 'ok', 'duplicate'],
      1,
    ]);
  });

  it('because toolChoice forces it when its outcome wakes the agent', async () => {
    const shop = new Shop();
    shop.behaviour.refund = () => Promise.reject(new Error('reset'));
    rig.model.otherwise = (request) => (request.tool_choice ? refunds(40) : says('Fine.'));
    const chat = await rig.start({ agent: shop.billing({ modelSettings: { toolChoice: 'refund' } }), tools: WRITE });
    await chat.say('Any news?');
    await chat.decide('mark_done');
    expect(shop.effects).toHaveLength(1);
  });

  it('by the model, when it throws under a span of its own', async () => {
    const shop = new Shop();
    shop.behaviour.refund = () => {
      setCurrentSpan(createCustomSpan({ data: { name: 'own' } }));
      throw new Error('reset');
    };
    rig.model.will(refunds(40));
    expect((await (await rig.start({ agent: shop.billing(), tools: WRITE })).card()).kind).toBe('unknown_outcome');
  });

  it('after a cancel, even if it is idempotent and approved', async () => {
    const shop = new Shop();
    rig.model.will(refunds(40));
    const chat = await rig.start({
      agent: shop.billing(),
      policy: [REVIEW_REFUNDS],
      tools: { refund: { effect: 'idempotent', timeout: '3s' } },
    });
    shop.behaviour.refund = () => rig.engine.sessions.cancel(customer, chat.id).then(() => new Promise(() => {}));
    await chat.decide('approve');
    expect([shop.effects.length, await chat.outcomes()]).toEqual([1, ['error']]);
  });
});

describe('"the same call"', () => {
  it.each([
    ['another definition is another tool', 'Cancel an order.', 'ok'],
    ['the same definition is the same tool', 'cancel', 'duplicate'],
  ])('under one name, %s', async (_name, description, outcome) => {
    const shop = new Shop();
    const orders = agent('Orders', { tools: [shop.tool('cancel', z.object({}), { description })] });
    const plans = agent('Plans', { tools: [shop.tool('cancel', z.object({}))], handoffs: [orders] });
    rig.model.will(calls('cancel'), handsTo('Orders'), calls('cancel'), says('Fine.'));
    const chat = await rig.start({ agent: plans, policy: [{ name: 'plans', tool: 'Plans.cancel', action: 'review' }] });
    expect(await (await chat.say('And my order')).outcomes()).toEqual([null, 'ok', outcome]);
  });

  it('is the same although its schema generates a default', async () => {
    const keyed = z.object({
      order: z.string(),
      amount: z.number(),
      key: z.string().default(() => crypto.randomUUID()),
    });
    rig.model.will(refunds(40), refunds(40), says('Refused.'));
    const chat = await rig.start({
      agent: agent('Billing', { tools: [new Shop().tool('refund', keyed)] }),
      policy: [REVIEW_REFUNDS],
    });
    await chat.decide('reject');
    expect(await chat.outcomes()).toEqual(['rejected', 'rejected']);
  });
});

it('a release calls no model for an inner card that was rejected during the takeover', async () => {
  rig.model.will(delegates('Refund'), refunds(40));
  const chat = await rig.start({ agent: managerOf(new Shop()), policy: [REVIEW_REFUNDS] });
  await rig.engine.takeovers.takeOver(operator, chat.id);
  await chat.decide('reject');
  expect((await rig.engine.takeovers.release(operator, chat.id, {})).status).toBe('idle');
});
