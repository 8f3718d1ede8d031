import { Agent, tool } from '@openai/agents';
import { checkpoint, workflow } from 'countersign';
import { z } from 'zod';

/* Written against format 1, and served by every release since. Do not change it to suit a new one. */

const refund = tool({
  name: 'refund',
  description: 'Pays money back.',
  parameters: z.object({ amount: z.number() }),
  async execute({ amount }) {
    const response = await fetch(`${process.env.BANK_URL}/pay`, { method: 'POST', body: String(amount) });
    if (!response.ok) throw new Error('The bank gave no answer.');
    return `Refunded ${amount}.`;
  },
});

const returns = workflow({
  name: 'Returns',
  steps: { refund, agree: checkpoint(z.object({ label: z.string() })) },
  async run(steps) {
    await steps.refund({ amount: 3 });
    const { value } = await steps.agree({ label: 'R-7' });
    return `Your label is ${value.label}.`;
  },
});

const helper = new Agent({ name: 'Helper', instructions: 'You are Helper.', tools: [refund] });
const accounts = new Agent({ name: 'Accounts', instructions: 'You are Accounts.' });
const lawyers = {
  name: 'lawyers',
  check: ({ text }) => (text.includes('lawyer') ? { action: 'review', reason: 'A threat.' } : { action: 'pass' }),
};

export default {
  agent: new Agent({
    name: 'Billing',
    instructions: 'You are Billing.',
    tools: [refund, helper.asTool({ toolName: 'helper' })],
    handoffs: [returns, accounts],
  }),
  provider: { api: 'chat', model: 'fake', apiKey: 'none' },
  agents: { Billing: { plan: true } },
  tools: { refund: { effect: 'write', preview: ({ amount }) => ({ facts: { amount } }) } },
  policy: [
    { name: 'spot-check', tool: 'refund', when: 'args.amount == 1', action: 'allow', sample: 1 },
    { name: 'consent', tool: 'refund', when: 'facts.amount == 15', action: 'confirm' },
    { name: 'large', tool: 'refund', when: 'args.amount > 1000', action: 'review', roles: ['finance'], approvals: 2 },
    { name: 'usual', tool: 'refund', when: 'args.amount > 5', action: 'review' },
    { name: 'accounts', handoff: 'Accounts', action: 'review' },
  ],
  guardrails: { input: [lawyers] },
  memory: { longTerm: true },
  evals: { cases: process.env.CASES },
  learning: { trials: 1, candidates: 1 },
  webhooks: [{ url: process.env.WEBHOOK_URL, secret: 'whsec_c2lnbnMgdGhlIHRlc3Qncw==', events: ['message.rated'] }],
};
