import { defineConfig, lookedUp } from 'countersign';
import { scriptedModel } from 'countersign/testing';
import shop from './shop.config.js';

const text = JSON.stringify({ verdict: 'reject', reason: 'No photo was sent.' });
const advisor = scriptedModel(Array.from({ length: 100 }, () => ({ text })));

const preview = ({ order, amount }: { order: string; amount: number }) => ({
  summary: `Refund $${amount} on order ${order}`,
  // The facts of a moving order are never the same twice.
  facts: order === 'moving' ? Math.random() : 0,
  links: [{ label: 'The order', url: `https://shop.example/orders/${order}` }],
});

export default defineConfig({
  ...shop,
  tools: {
    ...shop.tools,
    refund: { effect: 'write', preview, checks: [lookedUp({ by: 'lookup_order', key: 'order' })] },
  },
  policy: [
    {
      name: 'large',
      tool: 'refund',
      when: 'args.amount > 1000',
      action: 'review',
      approvals: 3,
      guidance: 'Ask <b>why</b>.',
    },
    { name: 'rest', tool: ['refund', 'send_gift'], action: 'review' },
  ],
  advisor: { model: advisor },
});
