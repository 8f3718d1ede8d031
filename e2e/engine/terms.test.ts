import type { Rule } from 'countersign';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { customer, finance1, finance2, person, useRig } from './rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const QUORUM = { roles: ['finance'], approvals: 2 };
const LARGE: Rule = { name: 'large', tool: 'refund', when: 'args.amount > 1000', action: 'review', ...QUORUM };
const broken = (action: Rule['action']): Rule => ({ name: 'broken', tool: 'refund', when: 'state.unset', action });

async function proposing(reply: ReturnType<typeof calls>, config: object, shop = new Shop()) {
  rig.model.will(reply).otherwise = says('Done.');
  return { shop, chat: await rig.start({ agent: shop.billing(), ...config }) };
}

describe('after a condition that fails', () => {
  it.each(['allow', 'review', 'deny'] as const)(
    'of a rule to %s, the next rule’s quorum holds, for an edit too',
    async (action) => {
      const { shop, chat } = await proposing(refunds(40), { policy: [broken(action), LARGE, REVIEW_REFUNDS] });
      expect(await chat.decide('approve', { arguments: refundOf(9000) })).toMatchObject({
        status: 'pending',
        rule: 'broken',
        ...QUORUM,
      });
      await chat.decide('approve', { by: finance1 });
      await chat.decide('approve', { by: finance2 });
      expect(shop.ran('refund')).toEqual([refundOf(9000)]);
    },
  );

  it('a call is denied if it would have been either way', async () => {
    const { chat } = await proposing(refunds(40), { policy: [broken('deny'), { ...REVIEW_REFUNDS, action: 'deny' }] });
    expect(await chat.outcomes()).toEqual(['denied']);
  });
});

describe('an edit', () => {
  it('meets the terms that its rule has today, and keeps its deadline and escalation', async () => {
    const timed = {
      ...REVIEW_REFUNDS,
      roles: ['finance'],
      expiresIn: '1h',
      escalate: { after: '0.1s', roles: ['manager'] },
    } satisfies Rule;
    const { shop, chat } = await proposing(refunds(40), { policy: [timed] });
    await expect.poll(async () => (await chat.card()).roles).toContain('manager');
    const { expiresAt } = await chat.card();
    await rig.deploy({ agent: shop.billing(), policy: [{ ...timed, approvals: 2 }] });
    const edited = await chat.decide('approve', {
      by: person('manager', 'reviewer', 'manager'),
      arguments: refundOf(90),
    });
    expect(edited).toMatchObject({ status: 'pending', approvals: 2, expiresAt, votes: [{ by: { id: 'manager' } }] });
    await chat.decide('approve', { by: finance1 });
    expect(shop.ran('refund')).toEqual([refundOf(90)]);
  });

  it('is shown again, with no vote, if the schema changes what the reviewer wrote', async () => {
    const shop = new Shop();
    const inCents = shop.tool(
      'refund',
      z.object({ order: z.string(), amount: z.number().overwrite((dollars) => dollars * 100) }),
    );
    const { chat } = await proposing(
      refunds(40),
      { agent: agent('Billing', { tools: [inCents] }), policy: [REVIEW_REFUNDS] },
      shop,
    );
    const edited = await chat.decide('approve', { arguments: refundOf(50, 'B-2') });
    expect([edited, shop.effects]).toMatchObject([{ status: 'pending', votes: [], arguments: { amount: 5000 } }, []]);
  });
});

describe('just before an approved call runs', () => {
  it('a rule that now asks for more voids the approval', async () => {
    const shop = new Shop();
    const total: Rule = { ...LARGE, when: () => shop.effects.length > 0 };
    const { chat } = await proposing(
      all(refunds(900), calls('refund', refundOf(900, 'B-2'))),
      { policy: [total, REVIEW_REFUNDS] },
      shop,
    );
    await chat.decide('approve');
    const voided = await chat.decide('approve');
    expect([shop.effects.length, await chat.card()]).toMatchObject([1, { replaces: voided.id, ...QUORUM }]);
  });

  it('a confirmation that a doubt sent to a reviewer still needs the customer', async () => {
    const config = {
      policy: [{ ...REVIEW_REFUNDS, action: 'confirm' }],
      tools: { refund: { preview: () => Promise.reject(new Error('down')) } },
    };
    const { shop, chat } = await proposing(refunds(40), config);
    await chat.decide('approve');
    expect([shop.effects, (await chat.card()).action]).toEqual([[], 'confirm']);
    await chat.decide('approve', { by: customer });
    expect(shop.effects).toHaveLength(1);
  });

  it('an error in the builder’s code opens a new card, and does not throw the call away', async () => {
    let isDown = false;
    const context = () => (isDown ? Promise.reject(new Error('pool is down')) : {});
    const { shop, chat } = await proposing(refunds(40), { policy: [REVIEW_REFUNDS], context });
    isDown = true;
    await chat.decide('approve');
    expect([(await chat.card()).why, await chat.failures()]).toEqual([expect.stringContaining('pool is down'), []]);
    isDown = false;
    await chat.decide('approve');
    expect([shop.effects.length, await chat.replies()]).toEqual([1, ['Done.']]);
  });
});

it('judges a handoff on the state that the other calls of its reply have left', async () => {
  const { chat } = await proposing(all(handsTo('Accounts'), looksUp()), {
    agent: new Shop().billing({ handoffs: [agent('Accounts')] }),
    tools: { lookup: { untrusted: true } },
    policy: [{ name: 'tainted', handoff: 'Accounts', when: 'session.readUntrusted', action: 'review' }],
  });
  expect([(await chat.card()).target, (await chat.session()).agent]).toEqual(['Accounts', 'Billing']);
});
