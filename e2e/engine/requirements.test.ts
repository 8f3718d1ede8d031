import type { Config, Rule } from 'countersign';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { findGaps } from '@app/reporting';
import { calls, says } from '../support/fake-model.js';
import { type Chat, customer, finance1, finance2, latch, operator, person, useRig } from './rig.js';
import { agent, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const QUORUM = { roles: ['finance'], approvals: 2 };
const BY_TWO: Rule = { ...REVIEW_REFUNDS, ...QUORUM };
const CONFIRM: Rule = { name: 'consent', tool: 'refund', action: 'confirm' };
const NO_PREVIEW = { refund: { preview: () => Promise.reject(new Error('down')) } };

async function proposing(config: Partial<Config>, amount = 40, shop = new Shop()) {
  rig.model.will(refunds(amount)).otherwise = says('Done.');
  return { shop, chat: await rig.start({ agent: shop.billing(), ...config }) };
}

async function both(chat: Chat, decision: 'approve' | 'retry') {
  for (const by of [finance1, finance2]) await chat.decide(decision, { by });
}

function failingOnce(): Shop {
  const shop = new Shop();
  shop.behaviour.refund = (_args, attempt) => (attempt === 1 ? Promise.reject(new Error('reset')) : 'Paid');
  return shop;
}

describe('a failure takes nothing away', () => {
  it.each<[string, Partial<Config>]>([
    ['a condition on missing facts', { tools: NO_PREVIEW, policy: [{ ...CONFIRM, when: 'facts.total > 10' }] }],
    ['a function that shrugs at them', { tools: NO_PREVIEW, policy: [{ ...CONFIRM, when: ({ facts }) => !!facts }] }],
    [
      'a failed rule before it',
      { policy: [{ name: 'x', tool: 'refund', when: 'state.no', action: 'allow' }, CONFIRM] },
    ],
    ['needsApproval under a glob', { policy: [{ ...CONFIRM, tool: 'ref*' }] }],
  ])('the customer still confirms after %s', async (name, config) => {
    const shop = new Shop();
    const tools = [shop.refund({ needsApproval: name.startsWith('needsApproval') })];
    const { chat } = await proposing({ agent: agent('Billing', { tools }), ...config });
    await chat.decide('approve');
    expect([shop.effects, (await chat.card()).action]).toEqual([[], 'confirm']);
    await chat.decide('approve', { by: customer });
    expect(shop.effects).toHaveLength(1);
  });

  it('a confirmation that was still to come outlasts its rule', async () => {
    const { shop, chat } = await proposing({ tools: NO_PREVIEW, policy: [CONFIRM] });
    await rig.deploy({ agent: shop.billing() });
    await chat.decide('approve');
    expect([shop.effects, (await chat.card()).action]).toEqual([[], 'confirm']);
  });

  it('a rule may deny a call for having no facts', async () => {
    const policy: Rule[] = [{ ...CONFIRM, when: 'facts == null', action: 'deny' }];
    expect(await (await proposing({ tools: NO_PREVIEW, policy })).chat.outcomes()).toEqual(['denied']);
  });

  it('rules that share no role each get a card', async () => {
    const legal: Rule = { name: 'legal', tool: 'refund', when: 'state.no', action: 'review', roles: ['legal'] };
    const { shop, chat } = await proposing({ policy: [legal, BY_TWO] });
    await chat.decide('approve', { by: person('lawyer', 'reviewer', 'legal') });
    expect([shop.effects, await chat.card()]).toMatchObject([[], QUORUM]);
    await both(chat, 'approve');
    expect(shop.effects).toHaveLength(1);
  });

  it('facts that change do not lower the quorum', async () => {
    let total = 500;
    const { chat } = await proposing({
      tools: { refund: { preview: () => ({ facts: { total } }) } },
      policy: [{ ...BY_TWO, name: 'large', when: 'facts.total > 100' }, REVIEW_REFUNDS],
    });
    total = 50;
    await both(chat, 'approve');
    expect(await chat.card()).toMatchObject(QUORUM);
  });
});

describe('a hold', () => {
  it.each([
    ['refund', 'repay'],
    ['Billing.refund', 'Money.repay'],
  ])('on %s follows a rename, and outlasts the entry in `renamed`', async (held, current) => {
    const shop = new Shop();
    await rig.deploy({ agent: shop.billing() });
    await rig.engine.holds.put(operator, held, {});
    const money = agent('Money', { tools: [shop.tool('repay', z.object({}))] });
    const renamed = { tools: { refund: 'repay' }, agents: { Billing: 'Money' } };
    for (const config of [{ renamed }, {}, { renamed }]) {
      rig.model.will(calls('repay'));
      expect((await (await rig.start({ agent: money, ...config })).card()).why).toContain('on hold');
    }
    expect((await rig.engine.holds.list(operator)).items).toMatchObject([{ tool: current }]);
    await rig.engine.holds.lift(operator, current);
    expect([await rig.store.holds.list(), shop.effects]).toEqual([[], []]);
  });
});

describe('a retry', () => {
  it('takes the quorum that the call took, even once its rule is gone', async () => {
    const { shop, chat } = await proposing({ policy: [BY_TWO] }, 40, failingOnce());
    await both(chat, 'approve');
    await rig.deploy({ agent: shop.billing() });
    expect(await chat.decide('retry', { by: finance1 })).toMatchObject({ status: 'pending', ...QUORUM });
    await expect(chat.decide('retry', { by: finance1 })).rejects.toThrow('another reviewer');
    expect(shop.effects).toHaveLength(1);
    await chat.decide('retry', { by: finance2 });
    expect(shop.effects).toHaveLength(2);
  });

  it('is not needed to mark the call, which takes one person', async () => {
    const { chat } = await proposing({ policy: [BY_TWO] }, 40, failingOnce());
    await both(chat, 'approve');
    await chat.decide('retry', { by: finance1 });
    await chat.decide('mark_done', { by: finance1 });
    expect(await chat.outcomes()).toEqual(['marked_done']);
  });

  it('takes the customer’s word again, and their no leaves the outcome unknown', async () => {
    const { shop, chat } = await proposing({ policy: [CONFIRM] }, 40, failingOnce());
    await chat.decide('approve', { by: customer });
    await chat.decide('retry');
    await chat.decide('reject', { by: customer });
    expect([shop.effects.length, (await chat.card()).kind]).toEqual([1, 'unknown_outcome']);
    await chat.decide('retry');
    await chat.decide('approve', { by: customer });
    expect([shop.effects.length, await chat.outcomes()]).toEqual([2, ['ok']]);
  });

  it.each<[string, Rule, RegExp]>([
    ['denies', { ...REVIEW_REFUNDS, action: 'deny' }, /may have taken effect.*now denies/],
    ['asks more of', BY_TWO, /may have taken effect.*more approval/],
  ])('of an idempotent write does not happen by itself once a deploy %s it', async (_name, rule, why) => {
    const [shop, entered] = [new Shop(), latch()];
    shop.behaviour.refund = () => (entered.open(), new Promise(() => {}));
    const tools = { refund: { effect: 'idempotent', timeout: '0.3s' } } as const;
    const { chat } = await proposing({ tools, policy: [REVIEW_REFUNDS] }, 40, shop);
    const { id, digest = '' } = await chat.card();
    await Promise.all([rig.engine.approvals.decide(finance1, id, { decision: 'approve', digest }), entered.opened]);
    await rig.halt();
    const attempts = shop.effects.length;
    await rig.deploy({ agent: shop.billing(), tools, policy: [rule] });
    expect(await (await chat.settled()).card()).toMatchObject({
      kind: 'unknown_outcome',
      why: expect.stringMatching(why),
    });
    expect(shop.effects).toHaveLength(attempts);
  });
});

describe('an edit', () => {
  it('keeps the terms of a rule that a deploy dropped, however often it is edited', async () => {
    const { shop, chat } = await proposing({ policy: [BY_TWO] });
    await rig.deploy({ agent: shop.billing() });
    for (const amount of [39.99, 39.98])
      expect(await chat.decide('approve', { by: finance1, arguments: refundOf(amount) })).toMatchObject({
        status: 'pending',
        rule: 'refunds',
        ...QUORUM,
      });
    await chat.decide('approve', { by: finance2 });
    expect(shop.ran('refund')).toEqual([refundOf(39.98)]);
  });

  it('keeps them through a detour by arguments that today’s rule asks as much of', async () => {
    const over = (amount: number): Rule[] => [{ ...BY_TWO, when: `args.amount > ${amount}` }];
    const { shop, chat } = await proposing({ policy: over(100) }, 500);
    await rig.deploy({ agent: shop.billing(), policy: over(1000) });
    for (const amount of [2000, 500]) await chat.decide('approve', { by: finance1, arguments: refundOf(amount) });
    expect([shop.effects, await chat.card()]).toMatchObject([[], QUORUM]);
  });

  it('to arguments for which the same policy asks less, needs less', async () => {
    const policy = [{ ...BY_TWO, name: 'large', when: 'args.amount > 1000' }, REVIEW_REFUNDS];
    const { shop, chat } = await proposing({ policy }, 5000);
    await chat.decide('approve', { by: finance1, arguments: refundOf(40) });
    expect(shop.ran('refund')).toEqual([refundOf(40)]);
  });
});

describe('a vote', () => {
  const admin = person('admin', 'admin');
  let invited = 0;

  async function staffMember(...more: string[]) {
    const roles = ['reviewer', 'finance', ...more];
    const email = `voter${(invited += 1)}@example.com`;
    const { id, issuer, name } = (await rig.engine.accounts.invite(admin, { email, roles })).account;
    return { id, issuer, name, roles, claims: {} };
  }

  it.each([
    [{ disabled: true }, 'their account is disabled'],
    [{ roles: ['reviewer'] }, 'they have lost the role'],
  ])('falls at %o, and the card says so', async (change, cause) => {
    const { shop, chat } = await proposing({ policy: [BY_TWO] });
    const voter = await staffMember();
    await chat.decide('approve', { by: voter });
    await rig.engine.accounts.change(admin, voter.id, change);
    expect(await chat.card()).toMatchObject({ votes: [], why: expect.stringContaining(cause) });
    await chat.decide('approve', { by: finance2 });
    expect([shop.effects, await chat.dataOf('approval.vote_dropped')]).toMatchObject([[], [{ by: { id: voter.id } }]]);
  });

  it('falls with the key that cast it', async () => {
    const { chat } = await proposing({ policy: [BY_TWO] });
    const maker = await staffMember('admin');
    const key = await rig.engine.keys.create(maker, { label: 'Bot', roles: ['reviewer', 'finance'] });
    await chat.decide('approve', { by: (await rig.engine.keys.identify(key.key)).user });
    await rig.engine.accounts.change(admin, maker.id, { roles: ['admin'] });
    expect((await chat.card()).votes).toHaveLength(1);
    await rig.engine.keys.revoke(admin, key.id);
    expect((await chat.card()).votes).toEqual([]);
  });

  it('is checked at the next decision, if the node that changed the account died before it told the card', async () => {
    const { shop, chat } = await proposing({ policy: [BY_TWO] });
    const voter = await staffMember();
    await chat.decide('approve', { by: voter });
    await rig.store.accounts.change(voter.id, { disabled: true }, rig.store.database);
    expect([(await chat.decide('approve', { by: finance2 })).status, shop.effects]).toEqual(['pending', []]);
  });

  it('is checked again before a call that had to wait starts', async () => {
    const { shop, chat } = await proposing({ policy: [REVIEW_REFUNDS] });
    const voter = await staffMember();
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await chat.decide('approve', { by: voter });
    await rig.engine.accounts.change(admin, voter.id, { disabled: true });
    await rig.engine.takeovers.release(operator, chat.id, {});
    expect([(await (await chat.settled()).card()).why, shop.effects]).toEqual([
      expect.stringContaining('disabled'),
      [],
    ]);
  });
});

describe('a condition that compares values of different kinds', () => {
  const denying = (when: string): Rule[] => [{ name: 'never', tool: 'refund', when, action: 'deny' }];

  it.each(['args.order == 1001', '1001 != args.order', 'args.order in [1001, 1002]', 'args["amount"] == "40"'])(
    'gives a warning, and fails: %s',
    async (when) => {
      const { shop, chat } = await proposing({ policy: denying(when) });
      expect([(await chat.card()).why, shop.effects]).toEqual([expect.stringMatching(/failed: it compares/), []]);
      expect(findGaps(rig.engine.compiled).map(({ problem }) => problem)).toContainEqual(
        expect.stringMatching(/^The rule "never" compares .* at args\.\w+ of refund/),
      );
    },
  );

  it.each<[string, object, string | null]>([
    ['args.amount > 10 || args.ids[0] in [1001]', { amount: 40 }, 'denied'],
    ['args.amount > 100 && args.ids[0] in [1001]', { amount: 40 }, 'ok'],
    ['args.amount == "all" || args.amount in [0]', { amount: 40 }, 'ok'],
    ['args.amount == "all" || args.amount in [0]', { amount: 'all' }, 'denied'],
    ['args.ids.exists(id, id in [-1, 1001])', { amount: 40 }, null],
    ['args.ids[0] in [1001]', { amount: 40 }, null],
    ['"ids" in args && ("1001" in args.ids) in [true]', { amount: 40 }, 'denied'],
  ])('fails only where it is reached, and is no mistake: %s', async (when, args, outcome) => {
    const schema = z.object({ ids: z.array(z.string()), amount: z.union([z.number(), z.string()]) });
    rig.model.will(calls('refund', { ids: ['1001'], ...args })).otherwise = says('Done.');
    const tools = [new Shop().tool('refund', schema)];
    const chat = await rig.start({ agent: agent('Billing', { tools }), policy: denying(when) });
    expect(await chat.outcomes()).toEqual([outcome]);
  });

  it.each(['args.order == "1"', 'args.order == null', 'args.order in [1, "1"]', 'args.amount in [1, 2.5]'])(
    'is not one: %s',
    async (when) => {
      const { shop } = await proposing({ policy: denying(when) });
      expect([shop.effects.length, rig.engine.compiled.warnings]).toEqual([1, []]);
    },
  );
});
