import { Agent, tool } from '@openai/agents';
import { checkpoint, defineConfig, workflow } from 'countersign';
import { z } from 'zod';

const request = z.object({ order: z.string(), amount: z.number().positive() });
const totals = new Map([['1001', 90]]);

const refunds = workflow({
  name: 'Refunds',
  description: 'Takes a refund from the request to the payment.',
  steps: {
    read: new Agent({ name: 'Reader', instructions: 'Find the order number and the amount.', outputType: request }),
    total: ({ order }: { order: string }) => totals.get(order) ?? null,
    signOff: checkpoint(request, 'Is this refund fair?'),
    refund: tool({
      name: 'refund',
      description: 'Pays money back.',
      parameters: request,
      execute: ({ order, amount }) => `Refunded $${amount} on ${order}.`,
    }),
  },
  async run(steps, { message }) {
    const { order, amount } = await steps.read(message);
    const total = await steps.total({ order });
    if (total === null) return 'There is no such order.';
    const verdict = await steps.signOff({ order, amount: Math.min(amount, total) });
    return verdict.approved ? steps.refund(verdict.value) : 'We cannot refund this order.';
  },
});

export default defineConfig({
  agent: refunds,
  tools: { total: { effect: 'read' }, refund: { effect: 'write' } },
  policy: [{ name: 'sign-off', tool: 'signOff', action: 'review', expiresIn: '2d' }],
});
