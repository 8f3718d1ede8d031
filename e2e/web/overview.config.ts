import { fileURLToPath } from 'node:url';
import { Agent, tool } from '@openai/agents';
import { defineConfig } from 'countersign';
import { z } from 'zod';

const refund = tool({
  name: 'refund',
  description: 'Pays money back.',
  parameters: z.object({ amount: z.number() }),
  execute: ({ amount }) => {
    if (amount === 13) throw new Error('The card has expired.');
    return `Refunded ${amount}.`;
  },
});

export default defineConfig({
  agent: new Agent({ name: 'Billing', instructions: 'You are Billing.', tools: [refund] }),
  provider: { api: 'chat', model: 'fake', apiKey: 'none' },
  tools: { refund: { effect: 'idempotent' } },
  policy: [
    { name: 'never', tool: 'refund', when: 'args.amount > 1000', action: 'deny' },
    { name: 'refunds', tool: 'refund', action: 'review' },
  ],
  evals: { cases: fileURLToPath(new URL('cases', import.meta.url)) },
  // The fake model takes 50 tokens in, so each call costs 0.50.
  prices: { fake: { input: 10_000, output: 0 } },
  currency: 'EUR',
});
