import { codeInterpreterTool, handoff, shellTool, tool, webSearchTool } from '@openai/agents';
import type { Config, Rule } from 'countersign';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { customer, operator, reviewer, useRig } from './rig.js';
import { agent, looksUp, refunds, Shop } from './shop.js';

const rig = useRig();

async function verdictOn(reply: ReturnType<typeof calls>, config: Config) {
  rig.model.will(reply).otherwise = says('Done.');
  const chat = await rig.start(config);
  const [verdict] = await chat.dataOf('call.gated');
  return { chat, verdict };
}

describe('a condition', () => {
  it.each<[Rule['when'], string]>([
    ['args.amount == 40', 'deny'],
    ['args.amount + 1 > 40.5 && args.amount % 2 == 0', 'deny'],
    ['args.amount in [10, 40]', 'deny'],
    ['user.id == "customer" && agent == "Billing" && session.userId == user.id', 'deny'],
    ['state.tier == "gold"', 'deny'],
    [({ args }) => args.amount === 40, 'deny'],
    [async () => false, 'allow'],
    ['args.amount > 40', 'allow'],
    ['state.missing > 1', 'review'],
    ['session.metadata.vip', 'review'],
    ['args.order', 'review'],
    [(() => 'yes') as never, 'review'],
  ])('%s gives %s', async (when, action) => {
    const policy = [{ name: 'rule', tool: 'refund', when, action: 'deny' as const }];
    const config = { agent: new Shop().billing(), policy, context: () => ({ tier: 'gold' }), persistContext: ['tier'] };
    expect((await verdictOn(refunds(40), config)).verdict?.action).toBe(action);
  });

  it('that fails does not spare a call the quorum of the next rule', async () => {
    const policy: Rule[] = [
      { name: 'broken', tool: 'refund', when: 'facts.nothing', action: 'allow' },
      { name: 'large', tool: 'refund', action: 'review', roles: ['finance'], approvals: 2 },
    ];
    const { chat } = await verdictOn(refunds(40), { agent: new Shop().billing(), policy });
    expect(await chat.card()).toMatchObject({ rule: 'broken', roles: ['finance'], approvals: 2 });
  });

  it('sees what the call before it did, so two refunds of $900 meet a $1,000 rule', async () => {
    const shop = new Shop();
    const preview = () => ({ facts: { refunded: shop.ran('refund').length * 900 } });
    const policy: Rule[] = [
      { name: 'total', tool: 'refund', when: 'facts.refunded + args.amount > 1000', action: 'review' },
    ];
    const both = all(refunds(900), calls('refund', { order: 'B-2', amount: 900 }));
    const { chat } = await verdictOn(both, { agent: shop.billing(), tools: { refund: { preview } }, policy });
    expect(shop.ran('refund')).toHaveLength(1);
    expect(await chat.card()).toMatchObject({ rule: 'total', arguments: { order: 'B-2' } });
  });
});

describe('needsApproval', () => {
  it.each<[Partial<Rule>, string]>([
    [{ tool: 'refund', action: 'allow' }, 'allow'],
    [{ tool: ['Billing.refund'], action: 'allow' }, 'allow'],
    [{ tool: 'refund', action: 'confirm' }, 'confirm'],
    [{ tool: '*', action: 'allow' }, 'review'],
    [{ tool: 'Billing.re*', action: 'confirm' }, 'review'],
    [{ tool: '*', action: 'deny' }, 'deny'],
  ])('under %o gives %s', async (rule, action) => {
    const billing = agent('Billing', { tools: [new Shop().refund({ needsApproval: true })] });
    expect(
      (await verdictOn(refunds(40), { agent: billing, policy: [{ name: 'rule', ...rule } as Rule] })).verdict?.action,
    ).toBe(action);
  });

  it('means review when it throws, and so does a preview', async () => {
    const fail = () => Promise.reject(new Error('down'));
    const billing = agent('Billing', { tools: [new Shop().refund({ needsApproval: fail })] });
    const { chat } = await verdictOn(refunds(40), { agent: billing, tools: { refund: { preview: fail } } });
    expect((await chat.card()).why).toMatch(/preview failed: down.*needsApproval failed: down/);
  });
});

it('judges a handoff by its arguments, and runs onHandoff only once it is approved', async () => {
  const handed: unknown[] = [];
  const toAccounts = handoff(agent('Accounts'), {
    inputType: z.object({ why: z.string() }),
    onHandoff: (_run, input) => void handed.push(input),
  });
  const policy: Rule[] = [{ name: 'closing', handoff: 'Acc*', when: 'args.why == "close"', action: 'review' }];
  const { chat } = await verdictOn(handsTo('Accounts', { why: 'close' }), {
    agent: agent('Triage', { handoffs: [toAccounts] }),
    policy,
  });
  expect(handed).toEqual([]);
  await chat.decide('approve');
  expect([handed, (await chat.session()).agent]).toEqual([[{ why: 'close' }], 'Accounts']);
});

it('samples allowed calls for review after the fact, unseen by the customer', async () => {
  const shop = new Shop();
  const policy: Rule[] = [{ name: 'some', tool: 'lookup', action: 'allow', sample: 0.5 }];
  const { chat } = await verdictOn(all(...Array.from({ length: 60 }, (_, index) => looksUp(`A-${index}`))), {
    agent: shop.billing(),
    policy,
  });
  const cards = await chat.cards();
  expect([shop.effects.length, (await chat.session()).status]).toEqual([60, 'idle']);
  expect(cards.length).toSatisfy((count: number) => count > 5 && count < 55);
  expect(await chat.decide('reject', { note: 'Odd.' })).toMatchObject({
    kind: 'sample',
    status: 'rejected',
    execution: { status: 'succeeded' },
  });
  expect(
    JSON.stringify([await chat.events(customer), await rig.engine.approvals.list(customer, { limit: 100 })]),
  ).not.toContain('apr_');
});

it('sends every call of a tool on hold to review, until the hold is lifted', async () => {
  const shop = new Shop();
  rig.model.will(looksUp()).otherwise = says('Done.');
  await rig.deploy({ agent: shop.billing(), policy: [{ name: 'free', tool: 'lookup', action: 'allow' }] });
  await expect(rig.engine.holds.put(reviewer, 'lookup', {})).rejects.toMatchObject({ code: 'forbidden' });
  await expect(rig.engine.holds.put(operator, 'lokup', {})).rejects.toMatchObject({ code: 'not_found' });
  await rig.engine.holds.put(operator, 'lookup', { reason: 'Incident' });
  expect((await (await (await rig.chat()).say('Look')).card()).why).toContain('on hold');
  await rig.engine.holds.lift(operator, 'lookup');
  rig.model.will(looksUp());
  await (await rig.chat()).say('Look');
  expect(shop.effects).toHaveLength(1);
});

describe('a config is refused by name for', () => {
  const billing = (options = {}) => new Shop().billing(options);
  const ruled = (rule: object) => ({
    agent: billing({ handoffs: [agent('Accounts')] }),
    policy: [{ name: 'r', action: 'review', ...rule }],
  });
  const deferred = tool({
    name: 'late',
    description: '',
    parameters: z.object({}),
    deferLoading: true,
    execute: () => '',
  });
  it.each<[string, object, RegExp]>([
    ['an unknown key', { agent: billing(), limits: { maxStep: 3 } }, /unknown key limits.maxStep/],
    ['a rule on no tool', ruled({ tool: 'refnud' }), /"refnud", which is no reachable tool/],
    ['a glob that fits nothing', ruled({ tool: 'pay_*' }), /"pay_\*"/],
    ['a rule on no agent', ruled({ handoff: 'Acounts' }), /"Acounts"/],
    ['a condition that does not parse', ruled({ tool: 'refund', when: 'args.amount >' }), /does not parse/],
    ['an unknown variable', ruled({ tool: 'refund', when: 'arg.amount > 1' }), /Unknown variable: arg/],
    [
      'an argument that the tool lacks',
      ruled({ tool: 'refund', when: 'args.amuont > 1' }),
      /args.amuont, which refund does not have/,
    ],
    ['an argument that some tools lack', ruled({ tool: '*', when: 'args["amount"] > 1' }), /has\(args.amount\)/],
    [
      'a quorum on an allow rule',
      ruled({ tool: 'refund', action: 'allow', approvals: 2 }),
      /approvals: applies only to review/,
    ],
    ['settings for no tool', { agent: billing(), tools: { refnud: {} } }, /tools names "refnud"/],
    ['two agents of one name', { agent: billing({ handoffs: [agent('Billing')] }) }, /Two agents are named "Billing"/],
    [
      'a rule on a hosted tool',
      { agent: agent('A', { tools: [webSearchTool()] }), policy: [{ name: 'r', tool: 'web_search', action: 'deny' }] },
      /hosted tool/,
    ],
    [
      'a shell tool',
      { agent: agent('A', { tools: [shellTool({ shell: { run: async () => ({ output: [] }) } })] }) },
      /a shell tool/,
    ],
    ['a deferred tool', { agent: agent('A', { tools: [deferred] }) }, /A.late uses deferLoading/],
    ['a copied agent tool', { agent: agent('A', { tools: [{ ...agent('B').asTool({}) }] }) }, /copy of what asTool/],
  ])('%s', async (_name, config, message) => {
    await expect(rig.deploy(config as Config)).rejects.toThrow(message);
  });

  it('but not for a hosted tool, or an argument behind has()', async () => {
    const guarded = ruled({ tool: '*', when: 'has(args.amount) && args.amount > 1' });
    guarded.agent.tools.push(codeInterpreterTool());
    await expect(rig.deploy(guarded as Config)).resolves.toBeUndefined();
  });
});
