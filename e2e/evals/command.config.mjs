import { Agent, tool } from '@openai/agents';
import { z } from 'zod';

const refund = tool({
  name: 'refund',
  description: 'refund',
  parameters: z.object({ amount: z.number() }),
  execute: () => 'Paid.',
});

export default {
  agent: new Agent({ name: 'Billing', instructions: process.env.INSTRUCTIONS ?? 'Refund.', tools: [refund] }),
  provider: { model: 'fake' },
  policy: [{ name: 'refunds', tool: 'refund', action: 'review' }],
  memory: { longTerm: true },
  evals: { judges: { modest: process.env.RUBRIC ?? 'Refunds are modest.' } },
  learning: { trials: 1, candidates: 1 },
};
