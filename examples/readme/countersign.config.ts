import { Agent, tool } from '@openai/agents';
import { defineConfig } from 'countersign';
import { z } from 'zod';

const refund = tool({
  name: 'refund',
  description: 'Pays money back.',
  parameters: z.object({ order: z.string(), amount: z.number() }),
  execute: ({ order, amount }) => `Refunded $${amount} on ${order}.`,
});

export default defineConfig({
  agent: new Agent({ name: 'Support', tools: [refund] }),
  policy: [{ name: 'large', tool: 'refund', when: 'args.amount > 50', action: 'review' }],
});
