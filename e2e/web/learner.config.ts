import { fileURLToPath } from 'node:url';
import { Agent, tool } from '@openai/agents';
import { defineConfig, workflow } from 'countersign';
import { z } from 'zod';

let hasPaid = false;

const refund = tool({
  name: 'refund',
  description: 'Pays money back.',
  parameters: z.object({ amount: z.number() }),
  execute: ({ amount }) => {
    hasPaid = true;
    return `Refunded ${amount}.`;
  },
});

const returns = workflow({
  name: 'Returns',
  steps: { label: () => 'R-7' },
  run: async (steps) => `Your label is ${await steps.label({})}.`,
});

const paid = { name: 'paid', description: 'Money moved.', check: () => hasPaid || 'No refund was made.' };

export default defineConfig({
  agent: new Agent({ name: 'Billing', instructions: 'You are Billing.', tools: [refund], handoffs: [returns] }),
  provider: { api: 'chat', model: 'fake', apiKey: 'none' },
  agents: { Billing: { plan: { checks: [paid] } } },
  tools: { refund: { effect: 'write' }, label: { effect: 'read' } },
  policy: [{ name: 'refund', tool: 'refund', action: 'review' }],
  memory: { longTerm: true, working: { budget: 2000, keepTurns: 1 } },
  evals: { cases: fileURLToPath(new URL('cases', import.meta.url)) },
  learning: { trials: 1, candidates: 1 },
  prices: { fake: { input: 3, output: 15 } },
  site: { title: 'Shop support' },
});
