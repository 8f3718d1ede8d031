import type { Rule } from 'countersign';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { customer, useRig } from './rig.js';
import { agent, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const policy: Rule[] = [REVIEW_REFUNDS];
const statuses = async (chat: { cards(): Promise<{ status: string }[]> }) =>
  (await chat.cards()).map(({ status }) => status);

describe('while a card is open', () => {
  it('the model waits for all cards of one reply', async () => {
    rig.model.will(all(refunds(10), refunds(20)), says('One of two.'));
    const chat = await rig.start({ agent: new Shop().billing(), policy });
    await chat.decide('approve');
    expect([rig.model.requests.length, (await chat.session()).status]).toEqual([1, 'waiting']);
    await chat.decide('reject');
    expect(await chat.replies()).toEqual(['One of two.']);
  });

  it('the agent can withdraw it and propose another amount', async () => {
    const shop = new Shop();
    rig.model.will(
      refunds(40, 'first'),
      all(calls('withdraw_request', { call: 'first' }), refunds(30)),
      says('Paid 30.'),
    );
    const chat = await rig.start({ agent: shop.billing(), policy });
    await chat.say('Make it 30 instead');
    await chat.decide('approve');
    expect([shop.ran('refund'), await statuses(chat)]).toEqual([[refundOf(30)], ['withdrawn', 'approved']]);
  });

  it('a late outcome wakes the agent that is active by then, even in another wait', async () => {
    const shop = new Shop();
    const orders = agent('Orders', { tools: [shop.tool('cancel', z.object({}), { needsApproval: true })] });
    rig.model.will(refunds(40), handsTo('Orders'), calls('cancel'), says('The refund is paid.'));
    const chat = await rig.start({ agent: shop.billing({ handoffs: [orders] }), policy });
    await chat.say('And cancel my order');
    await chat.decide('approve');
    expect(rig.model.lastSeen).toMatch(/You are Orders.*\[countersign\].*refund ok/);
    expect([await statuses(chat), (await chat.session()).status]).toEqual([['approved', 'pending'], 'waiting']);
  });

  it('a handoff from the same reply goes ahead when the customer speaks', async () => {
    rig.model.will(all(refunds(40), handsTo('Orders')), says('Orders here.'));
    const chat = await rig.start({ agent: new Shop().billing({ handoffs: [agent('Orders')] }), policy });
    expect((await chat.session()).agent).toBe('Billing');
    await chat.say('Well?');
    expect(await chat.dataOf('message.assistant')).toMatchObject([{ agent: 'Orders' }]);
  });

  it('a handoff that is approved late still happens, unless the agent has changed', async () => {
    const triage = agent('Triage', { handoffs: [agent('Accounts'), agent('Orders')] });
    rig.model.will(handsTo('Accounts'), says('Waiting.'), says('Accounts here.'));
    const late = await rig.start({
      agent: triage,
      policy: [{ name: 'accounts', handoff: 'Accounts', action: 'review' }],
    });
    await late.say('Well?');
    await late.decide('approve');
    expect((await late.dataOf('message.assistant')).map((message) => message.agent)).toEqual(['Triage', 'Accounts']);

    rig.model.will(handsTo('Accounts'), handsTo('Orders'), says('Orders here.'));
    const overtaken = await (await (await rig.chat()).say('Accounts, please')).say('No, orders');
    expect([await statuses(overtaken), (await overtaken.session()).agent]).toEqual([['stale'], 'Orders']);
  });

  it('the same call as an edited one, in either version, makes no second card', async () => {
    const rules: Rule[] = [
      { name: 'large', tool: 'refund', when: 'args.amount > 100', action: 'review', approvals: 2 },
      REVIEW_REFUNDS,
    ];
    rig.model.will(refunds(40), all(refunds(40), refunds(400)), says('Still waiting.'));
    const chat = await rig.start({ agent: new Shop().billing(), policy: rules });
    await chat.decide('approve', { arguments: refundOf(400) });
    await chat.say('Well?');
    expect(await chat.outcomes()).toEqual([null, 'duplicate', 'duplicate']);
  });

  it('the customer can withdraw it once', async () => {
    rig.model.will(refunds(40), says('Dropped.'));
    const chat = await rig.start({ agent: new Shop().billing(), policy });
    const { id } = await chat.card();
    expect((await rig.engine.approvals.withdraw(customer, id)).status).toBe('withdrawn');
    await expect(rig.engine.approvals.withdraw(customer, id)).rejects.toMatchObject({ code: 'already_decided' });
    expect(await (await chat.settled()).replies()).toEqual(['Dropped.']);
  });
});

it('a rejection sticks across a restart, until the customer speaks', async () => {
  const config = { agent: new Shop().billing(), policy };
  rig.model.will(refunds(40), refunds(10), refunds(40), says('Refused.'), refunds(40));
  const chat = await rig.start(config);
  await chat.decide('reject', { reason: 'Too late' });
  await rig.deploy(config);
  await chat.decide('reject');
  expect([await statuses(chat), rig.model.lastSeen.split('Too late').length - 1]).toEqual([
    ['rejected', 'rejected'],
    2,
  ]);
  await chat.say('Please try again');
  expect(await statuses(chat)).toEqual(['rejected', 'rejected', 'pending']);
});

it('an approval goes stale when the call before it changes the facts', async () => {
  const shop = new Shop();
  const preview = () => ({ facts: { refunds: shop.effects.length } });
  rig.model.will(all(refunds(10), refunds(20)), says('Both.'));
  const chat = await rig.start({ agent: shop.billing(), policy, tools: { refund: { preview } } });
  await chat.decide('approve');
  const stale = await chat.decide('approve');
  expect([shop.effects.length, await chat.card()]).toMatchObject([
    1,
    { replaces: stale.id, preview: { facts: { refunds: 1 } } },
  ]);
  await chat.decide('approve');
  expect([shop.effects.length, await statuses(chat)]).toEqual([2, ['approved', 'stale', 'approved']]);
});

describe('after a deploy during the pause', () => {
  async function approvedUnder(change: (shop: Shop) => object) {
    const shop = new Shop();
    rig.model.will(refunds(40)).otherwise = says('Going on.');
    const chat = await rig.start({ agent: shop.billing(), policy });
    await rig.deploy({ agent: shop.billing(), ...change(shop) });
    await chat.decide('approve');
    return { shop, chat };
  }
  const refundTaking = (shop: Shop, fields: object) => ({
    agent: agent('Billing', {
      tools: [shop.tool('refund', z.object({ order: z.string(), amount: z.number(), ...fields }))],
    }),
  });

  it.each<[string, (shop: Shop) => object, string]>([
    ['a new deny', () => ({ policy: [{ ...REVIEW_REFUNDS, action: 'deny' }] }), 'denied'],
    ['a tool that is gone', () => ({ agent: agent('Billing') }), 'unavailable'],
    [
      'a tool that is disabled',
      (shop) => ({ agent: agent('Billing', { tools: [shop.refund({ isEnabled: false })] }) }),
      'unavailable',
    ],
    ['an agent that is gone', (shop) => ({ agent: shop.billing({ name: 'Money' }) }), 'unavailable'],
    ['a new required field', (shop) => refundTaking(shop, { currency: z.string() }), 'unavailable'],
  ])('%s runs nothing, and the chat goes on', async (_name, change, outcome) => {
    const { shop, chat } = await approvedUnder(change);
    expect([shop.effects, await chat.outcomes(), await chat.replies()]).toEqual([[], [outcome], ['Going on.']]);
  });

  it('a new default is shown on a new card before it runs', async () => {
    const { shop, chat } = await approvedUnder((one) => refundTaking(one, { notify: z.boolean().default(true) }));
    const expected = { ...refundOf(40), notify: true };
    expect([shop.effects, (await chat.card()).arguments]).toEqual([[], expected]);
    await chat.decide('approve');
    expect(shop.ran('refund')).toEqual([expected]);
  });

  it('a default that differs each time runs as it was shown', async () => {
    let next = 0;
    const { shop, chat } = await approvedUnder((one) =>
      refundTaking(one, { key: z.number().default(() => (next += 1)) }),
    );
    const { arguments: shown } = await chat.decide('approve');
    expect(shop.ran('refund')).toEqual([shown]);
  });

  it('a renamed agent and tool are followed', async () => {
    const { shop, chat } = await approvedUnder((one) => ({
      agent: agent('Money', { tools: [one.tool('pay_back', z.object({ order: z.string(), amount: z.number() }))] }),
      renamed: { agents: { Billing: 'Money' }, tools: { refund: 'pay_back' } },
    }));
    expect([shop.ran('pay_back'), (await chat.session()).agent]).toEqual([[refundOf(40)], 'Money']);
  });
});
