import { Agent, tool } from '@openai/agents';
import { defineConfig, settingsFor } from 'countersign';
import { z } from 'zod';
import { model, notice } from './scripted-model.js';

const lookupOrder = tool({
  name: 'lookup_order',
  description: 'Find an order by its number.',
  parameters: z.object({ order: z.string() }),
  // Put your own system's call here.
  execute: ({ order }) => ({ order, item: 'Desk lamp', total: 90 }),
});

const refund = tool({
  name: 'refund',
  description: 'Refund an amount in dollars.',
  parameters: z.object({ order: z.string(), amount: z.number().positive() }),
  // The call's id is the same on every attempt, so it serves a payment API as an idempotency key.
  execute: ({ order, amount }, _run, details) => `Refunded $${amount} on ${order} (${details?.toolCall?.callId}).`,
});

const billing = new Agent({
  name: 'Billing',
  handoffDescription: 'Handles refunds.',
  instructions: 'Look the order up, then refund what the customer asks for. Say only what the tools confirm.',
  model,
  tools: [lookupOrder, refund],
});

const triage = new Agent({
  name: 'Triage',
  instructions: 'Greet the customer. Hand questions about money to Billing.',
  model,
  handoffs: [billing],
});

export default defineConfig({
  agent: triage,
  // The key and the address come from OPENAI_API_KEY and OPENAI_BASE_URL.
  provider: { model: process.env.OPENAI_MODEL || undefined },
  tools: {
    ...settingsFor(lookupOrder, { effect: 'read' }),
    ...settingsFor(refund, {
      effect: 'write',
      preview: ({ order, amount }) => ({ summary: `Refund $${amount} on order ${order}` }),
    }),
  },
  policy: [
    { name: 'too-large', tool: refund.name, when: 'args.amount > 1000', action: 'deny' },
    { name: 'refund', tool: refund.name, action: 'review' },
  ],
  site: { notice },
});
