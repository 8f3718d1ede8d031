import { tool } from '@openai/agents';
import { type Config, defineConfig, lookedUp, settingsFor } from 'countersign';
import { judgeCall, scriptedModel, startChat } from 'countersign/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { compileConfig, settingsOf } from '@app/engine';
import { agent } from '../engine/shop.js';

function desk() {
  const paid: number[] = [];
  const parameters = z.object({ order: z.string(), amount: z.number().positive() });
  const refund = tool({ name: 'refund', description: '', parameters, execute: ({ amount }) => paid.push(amount) });
  const wipe = tool({
    name: 'wipe',
    description: '',
    parameters: z.object({}),
    needsApproval: true,
    execute: () => '',
  });
  const config = defineConfig({
    agent: agent('Billing', { tools: [refund, wipe], handoffs: [agent('Accounts')] }),
    tools: settingsFor(refund, {
      effect: 'write',
      preview: () => ({ facts: { total: 2000 } }),
      checks: [lookedUp({ by: 'lookup', key: 'order' })],
    }),
    policy: [
      { name: 'over', tool: 'refund', when: 'args.amount > facts.total', action: 'deny' },
      { name: 'vip', tool: 'refund', when: '"vip" in user.roles && size(findings) == 0', action: 'allow' },
      { name: 'large', tool: 'refund', when: 'args.amount > 1000', action: 'review', roles: ['finance'], approvals: 2 },
      { name: 'small', tool: 'refund', when: 'args.amount < 5', action: 'confirm' },
      { name: 'rest', tool: 'refund', action: 'review' },
      { name: 'accounts', handoff: 'Accounts', action: 'review' },
    ],
  });
  return { config, paid };
}

const refundOf = (amount: unknown) => ({ tool: 'refund', arguments: { order: 'A', amount } });

describe('judgeCall', () => {
  const [facts, user] = [{ total: 2000 }, { roles: ['vip'] }];

  it.each([
    [
      { ...refundOf(40), facts: { total: 30 } },
      { action: 'deny', rule: 'over' },
    ],
    [
      { ...refundOf(40), facts, user },
      { action: 'allow', rule: 'vip' },
    ],
    [
      { ...refundOf(40), facts, user, findings: ['Never looked up.'] },
      { action: 'review', rule: 'rest', roles: [], approvals: 1 },
    ],
    [
      { ...refundOf(1500), facts },
      { action: 'review', rule: 'large', roles: ['finance'], approvals: 2 },
    ],
    [{ handoff: 'Accounts' }, { action: 'review', rule: 'accounts', roles: [], approvals: 1 }],
    [{ tool: 'wipe' }, { action: 'review', rule: null, why: 'The tool needs approval.', roles: [], approvals: 1 }],
  ])('gives the policy’s decision on %j', async (call, judgement) => {
    expect(await judgeCall(desk().config, call)).toEqual(judgement);
  });

  it.each([
    [{ tool: 'refunds' }, 'Did you mean "refund"?'],
    [refundOf('40'), 'would never reach the policy: amount'],
    [refundOf(40), 'give the call `facts`'],
    [{ tool: 'wipe', facts }, 'has no preview'],
    [{ tool: 'wipe', findings: ['Bad.'] }, 'has no checks'],
  ])('rejects %j, which would pass for the wrong reason', async (call, message) => {
    await expect(judgeCall(desk().config, call)).rejects.toThrow(message);
  });

  it('asks for the context that a tool’s own `needsApproval` reads', async () => {
    const needsApproval = async ({ context }) => !context.isTrusted;
    const wipe = tool({ name: 'wipe', description: '', parameters: z.object({}), needsApproval, execute: () => '' });
    const config = { agent: agent('Desk', { tools: [wipe] }), context: () => ({ isTrusted: true }) };
    await expect(judgeCall(config, { tool: 'wipe' })).rejects.toThrow('Give the call a `context`');
    expect((await judgeCall(config, { tool: 'wipe', context: { isTrusted: true } })).action).toBe('allow');
  });
});

describe('startChat', () => {
  async function asked(amount: number, options = {}) {
    const { config, paid } = desk();
    const model = scriptedModel(({ lines }) => {
      const last = lines.at(-1);
      return last?.type === 'call' ? `Heard: ${JSON.stringify(last.output)}` : { calls: [refundOf(amount)] };
    });
    const chat = await startChat(config, { model, ...options });
    await chat.say('Refund me.');
    return { chat, paid };
  }

  it('takes an edit through the gate again, and then the quorum that it needs', async () => {
    const { chat, paid } = await asked(40);
    expect(chat.cards).toMatchObject([{ rule: 'rest', findings: [{ check: 'looked-up' }] }]);
    await expect(chat.approve(refundOf(2001))).rejects.toThrow('"over" denies');
    expect(await chat.approve(refundOf(1500))).toMatchObject({ status: 'pending', rule: 'large' });
    await expect(chat.approve({ by: { roles: ['reviewer'] } })).rejects.toThrow('finance');
    await chat.approve();
    expect(paid).toEqual([]);
    expect(await chat.approve()).toMatchObject({ status: 'approved', execution: { status: 'succeeded' } });
    expect([paid, chat.cards, chat.lines[1]]).toMatchObject([
      [1500],
      [],
      { editedTo: { amount: 1500 }, outcome: 'ok' },
    ]);
  });

  it('tells the model of a rejection, and lets the customer confirm', async () => {
    const rejected = await asked(40);
    await rejected.chat.reject({ reason: 'Paid in May.' });
    expect([rejected.paid, rejected.chat.answer]).toEqual([[], expect.stringContaining('Paid in May.')]);
    await expect(rejected.chat.approve()).rejects.toThrow('No card is open');
    const confirmed = await asked(2);
    await confirmed.chat.approve();
    expect(confirmed.paid).toEqual([2]);
  });

  it('runs a fake in the place of a tool, whose throw is an unknown outcome', async () => {
    const { chat, paid } = await asked(40, { tools: { refund: () => Promise.reject(new Error('The bank hung up.')) } });
    await chat.approve();
    expect([paid, chat.cards]).toMatchObject([[], [{ kind: 'unknown_outcome' }]]);
    await chat.decide('mark_failed');
    expect(chat.cards).toEqual([]);
    await expect(asked(40, { tools: { refnud: () => 0 } })).rejects.toThrow('Did you mean "refund"?');
  });

  it('rejects when a run fails, with the cause', async () => {
    await expect(asked(40, { model: scriptedModel([]) })).rejects.toMatchObject({
      code: 'model_error',
      message: expect.stringContaining('no more replies'),
    });
  });
});

describe('a config’s mistakes', () => {
  const complaintAbout = async (more: object) =>
    (async () => compileConfig(settingsOf({ agent: desk().config.agent, ...more } as Config)))().then(
      () => '',
      (error: Error) => error.message,
    );
  const rule = (when: string) => ({ name: 'big', tool: 'refund', when, action: 'deny' });

  it('are all listed at once, each with its fix', async () => {
    const policies = [
      rule('args.order === "A"'),
      { name: 'bare', tool: 'refund', if: 'amount > 10', action: 'review' },
      { name: 'plural', tool: 'refunds', action: 'review' },
      { name: 'odd', tool: 'refund', action: 'maybe' },
    ];
    expect(
      (await complaintAbout({ policies, tools: { refunds: {} }, limits: { maxStep: 3 } })).split('\n').sort(),
    ).toEqual([
      expect.stringMatching(/^- The rule "bare".*Write args.amount for amount\./),
      expect.stringMatching(/^- The rule "big".*Write == for ===\./),
      '- The rule "plural" names "refunds", which is no reachable tool. Did you mean "refund"?',
      expect.stringMatching(/^- policy\[3\].action: /),
      '- tools names "refunds", which is no reachable function tool. Did you mean "refund"?',
      '- unknown key limits.maxStep. Did you mean "maxSteps"?',
      '- unknown key policies. Did you mean "policy"?',
      '- unknown key policy[1].if. Did you mean "when"?',
      'Fix 8 mistakes in the config:',
    ]);
  });

  it.each([
    ['args.amount > 1 and args.order = "and"', 'Write == to compare. Write && for "and". Fix'],
    ['args.amount > $1,000', 'no currency sign'],
    ['args.order.includes("x")', 'contains'],
    ['arguments.amount > 1', 'Write args for arguments.'],
    ['args.amuont > 1', 'Did you mean args.amount?'],
    ['fact.total > 1', 'Write facts for fact.'],
  ])('in the condition %s come with advice', async (when, advice) => {
    expect(await complaintAbout({ policy: [rule(when)] })).toContain(advice);
  });
});
