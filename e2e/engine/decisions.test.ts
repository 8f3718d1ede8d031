import type { Rule } from 'countersign';
import { describe, expect, it } from 'vitest';
import type { User } from '@app/protocol';
import { all, calls, says } from '../support/fake-model.js';
import { customer, finance1, finance2, operator, person, reviewer, useRig } from './rig.js';
import { looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const LARGE: Rule = {
  name: 'large',
  tool: 'refund',
  when: 'args.amount > 1000',
  action: 'review',
  roles: ['finance'],
  approvals: 2,
};
const policy: Rule[] = [
  { name: 'never', tool: 'refund', when: 'args.amount > 10000', action: 'deny' },
  LARGE,
  REVIEW_REFUNDS,
];

async function proposing(amount: number, extra: object = {}) {
  const shop = new Shop();
  const config = { agent: shop.billing(), policy, ...extra };
  rig.model.will(refunds(amount)).otherwise = says('Done.');
  return { shop, config, chat: await rig.start(config) };
}

const refusedAs = (code: string) => ({ code });

describe('a quorum', () => {
  it('takes different reviewers who hold a listed role', async () => {
    const { shop, chat } = await proposing(5000);
    const { digest } = await chat.card();
    await expect(chat.decide('approve')).rejects.toMatchObject(refusedAs('forbidden'));
    await expect(chat.decide('approve', { by: person('no-reviewer', 'operator', 'finance') })).rejects.toMatchObject(
      refusedAs('forbidden'),
    );
    expect(await chat.decide('approve', { by: finance1 })).toMatchObject({ status: 'pending', digest });
    await expect(chat.decide('approve', { by: finance1 })).rejects.toMatchObject(refusedAs('already_decided'));
    expect(shop.effects).toEqual([]);
    await chat.decide('approve', { by: finance2 });
    expect(shop.ran('refund')).toEqual([refundOf(5000)]);
  });

  it('ends at one rejection', async () => {
    const { shop, chat } = await proposing(5000);
    await chat.decide('approve', { by: finance1 });
    expect((await chat.decide('reject', { by: finance2 })).status).toBe('rejected');
    expect(shop.effects).toEqual([]);
  });

  it('never counts the owner of the session, who sees the card as a customer', async () => {
    const { chat } = await proposing(40);
    const owner = { ...customer, roles: ['reviewer'] };
    await expect(chat.decide('approve', { by: owner })).rejects.toMatchObject(refusedAs('forbidden'));
    expect(await rig.engine.approvals.get(owner, (await chat.card()).id)).not.toHaveProperty('rule');
  });
});

describe('an edit', () => {
  it('makes earlier votes fall, even when it is edited back', async () => {
    const { shop, chat } = await proposing(5000);
    const original = await chat.decide('approve', { by: finance1 });
    await chat.decide('approve', { by: finance2, arguments: refundOf(6000) });
    const back = await chat.decide('approve', { by: finance2, arguments: refundOf(5000) });
    expect(back).toMatchObject({ status: 'pending', votes: [{ by: { id: finance2.id } }] });
    await expect(chat.decide('approve', { by: finance1, card: original })).rejects.toMatchObject(
      refusedAs('digest_mismatch'),
    );
    expect(shop.effects).toEqual([]);
  });

  it('meets the guardrails, gets a new preview, and marks its values as the reviewer’s', async () => {
    const noOdd = {
      name: 'odd',
      check: ({ text }: { text: string }) =>
        text.includes('13') ? { action: 'block', reason: 'unlucky' } : { action: 'pass' },
    };
    const preview = ({ amount }: { amount: number }) => ({ summary: `Refund ${amount}`, facts: { amount } });
    const { shop, chat } = await proposing(40, { guardrails: { toolInput: [noOdd] }, tools: { refund: { preview } } });
    await expect(chat.decide('approve', { arguments: refundOf(13) })).rejects.toMatchObject(refusedAs('forbidden'));
    await expect(chat.decide('approve', { arguments: refundOf(-1) })).rejects.toThrow(/amount/);
    const card = await chat.decide('approve', { arguments: refundOf(30) });
    expect(card).toMatchObject({
      preview: { summary: 'Refund 30' },
      sources: [{ origin: 'nowhere' }, { origin: 'reviewer' }],
    });
    expect(shop.ran('refund')).toEqual([refundOf(30)]);
    expect(rig.model.lastSeen).toMatch(/reviewer changed the arguments.*30/);
  });

  it('is not for the customer, who cannot answer for the tool either', async () => {
    const { chat } = await proposing(40, { policy: [{ name: 'own', tool: 'refund', action: 'confirm' }] });
    await expect(chat.decide('approve', { by: customer, arguments: refundOf(90) })).rejects.toMatchObject(
      refusedAs('invalid'),
    );
    await expect(chat.decide('respond', { by: customer, result: 'paid' })).rejects.toMatchObject(refusedAs('invalid'));
    await expect(chat.decide('approve')).rejects.toMatchObject(refusedAs('forbidden'));
  });
});

describe('a deadline', () => {
  const hurried = { policy: [{ ...REVIEW_REFUNDS, expiresIn: '1s' }] };

  it('fires on an engine that starts later', async () => {
    const { config, chat } = await proposing(40, hurried);
    await rig.deploy(config);
    await expect.poll(() => chat.replies()).toEqual(['Done.']);
    expect([(await chat.cards())[0]?.status, rig.model.lastSeen]).toEqual([
      'expired',
      expect.stringContaining('deadline'),
    ]);
  });

  it('refuses a decision even when no timer has fired', async () => {
    const { shop, chat } = await proposing(40, { policy: [{ ...REVIEW_REFUNDS, expiresIn: '2s' }] });
    await rig.halt();
    const [card] = await chat.cards();
    await expect.poll(() => new Date().toISOString() > (card?.expiresAt ?? '')).toBe(true);
    await expect(chat.decide('approve', { card })).rejects.toMatchObject(refusedAs('already_decided'));
    expect([(await chat.cards())[0]?.status, shop.effects]).toEqual(['expired', []]);
  });

  it('for escalation adds its roles', async () => {
    const { chat } = await proposing(40, {
      policy: [{ ...REVIEW_REFUNDS, roles: ['finance'], escalate: { after: '1s', roles: ['manager'] } }],
    });
    await expect.poll(async () => (await chat.card()).roles).toEqual(['finance', 'manager']);
    expect((await chat.card()).expiresAt).toBeNull();
  });
});

describe('the queue', () => {
  it('lists for each reviewer the cards that still want their decision', async () => {
    const { chat } = await proposing(5000);
    const decidable = async (user: User) =>
      (await rig.engine.approvals.list(user, { decidable: true, limit: 10 })).items.length;
    await chat.decide('approve', { by: finance1 });
    expect(await Promise.all([finance2, finance1, reviewer, operator, customer].map(decidable))).toEqual([
      1, 0, 0, 0, 0,
    ]);
  });

  it('lets one reviewer claim a card, which does not keep another from deciding it', async () => {
    const { chat } = await proposing(40);
    const { id } = await chat.card();
    const claims = await Promise.allSettled([finance1, finance2].map((user) => rig.engine.approvals.claim(user, id)));
    expect(claims.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await chat.decide('approve')).toMatchObject({ status: 'approved', claim: null });
  });
});

it('shows on a card where each value came from, the same call before, and the schema', async () => {
  const shop = new Shop();
  shop.behaviour.lookup = () => ({ total: 90 });
  rig.model.will(looksUp(), refunds(90), says('No.'), all(refunds(90), calls('refund', refundOf(9, 'B-7'))));
  const chat = await rig.start({ agent: shop.billing(), policy }, 'Refund order A-1 in full');
  await chat.decide('reject');
  await chat.say('Try again');
  const [first, again, invented] = await chat.cards();
  const lookup = (await chat.events()).find(({ type }) => type === 'tool.finished');
  expect(again).toMatchObject({
    sources: [
      { path: 'order', origin: 'customer', seq: 1 },
      { path: 'amount', origin: 'tool', tool: 'lookup', seq: lookup?.seq },
    ],
    earlier: [{ callId: first?.callId, outcome: 'rejected' }],
    schema: { properties: { amount: { type: 'number' } } },
  });
  expect(invented?.sources?.map(({ origin }) => origin)).toEqual(['nowhere', 'nowhere']);
});
