import { Agent, tool } from '@openai/agents';
import { z } from 'zod';

const parameters = z.object({ order: z.string() });
const tools = [
  tool({
    name: 'lookup',
    description: 'Reads an order.',
    parameters,
    execute: ({ order }) => `${order} ${'order line '.repeat(200)}`,
  }),
  tool({
    name: 'refund',
    description: 'Refunds an order.',
    parameters,
    needsApproval: true,
    execute: ({ order }) => `Refunded ${order}.`,
  }),
];
const instructionsOf = (name: string): string => `You are ${name}. ${'Keep to the rules. '.repeat(210)}`;
const billing = new Agent({ name: 'Billing', instructions: instructionsOf('Billing'), tools });

/** The bare SDK runs this one too. */
export const agent = new Agent({ name: 'Triage', instructions: instructionsOf('Triage'), tools, handoffs: [billing] });

const { MEMORY_AND_PLAN, BUDGET } = process.env;

export default {
  agent,
  provider: { model: 'fake' },
  memory: { longTerm: Boolean(MEMORY_AND_PLAN), working: { budget: BUDGET ? Number(BUDGET) : undefined } },
  agents: MEMORY_AND_PLAN ? { Billing: { plan: true } } : {},
  tools: { lookup: { effect: 'read' } },
  limits: { messagesPerMinute: 100_000 },
};
