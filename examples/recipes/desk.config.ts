import { Agent, type RunContext, tool } from '@openai/agents';
import { claimsMatchLedger, defineConfig, lookedUp, redact, settingsFor, withinTotal } from 'countersign';
import { z } from 'zod';
import { CardDeclined, orders, payments } from './shop.js';

export interface Shopper {
  customerId: string;
}

const lookupOrder = tool({
  name: 'lookup_order',
  description: 'Finds an order.',
  parameters: z.object({ order: z.string() }),
  execute: ({ order }, run?: RunContext<Shopper>) => orders.find(run?.context.customerId, order),
});

// #region retry
const refund = tool({
  name: 'refund',
  description: 'Pays money back.',
  parameters: z.object({ order: z.string(), amount: z.number().positive() }),
  // So that a card shows what was thrown.
  errorFunction: null,
  async execute({ order, amount }, _run?: RunContext<Shopper>, details?) {
    try {
      await payments.refund({ order, amount, idempotencyKey: details?.toolCall?.callId, signal: details?.signal });
      return `Refunded $${amount}.`;
    } catch (error) {
      if (error instanceof CardDeclined) return 'Not refunded: the card has expired.';
      throw error;
    }
  },
});
// #endregion

export default defineConfig({
  agent: new Agent<Shopper>({ name: 'Billing', tools: [lookupOrder, refund] }),
  context: ({ user }): Shopper => ({ customerId: user.id }),
  // #region settings
  tools: {
    ...settingsFor(lookupOrder, { effect: 'read' }),
    ...settingsFor(refund, {
      effect: 'idempotent',
      timeout: '20s',
      preview: ({ order, amount }, { customerId }) => ({
        summary: `Refund $${amount} on order ${order}`,
        facts: { total: orders.find(customerId, order)?.total ?? 0 },
      }),
      // #region checks
      checks: [
        lookedUp({ by: 'lookup_order', key: 'order' }),
        withinTotal({ by: 'lookup_order', key: 'order', amount: 'amount', total: 'total' }),
        {
          name: 'whole-cents',
          check: ({ args }) => Number(args.amount.toFixed(2)) === args.amount || 'It has a fraction of a cent.',
        },
      ],
      // #endregion
    }),
  },
  // #endregion
  // #region policy
  policy: [
    { name: 'over-total', tool: 'refund', when: 'args.amount > facts.total', action: 'deny' },
    { name: 'small', tool: 'refund', when: 'args.amount < 20 && size(findings) == 0', action: 'allow' },
    {
      name: 'large',
      tool: 'refund',
      when: 'args.amount > 1000',
      action: 'review',
      roles: ['finance'],
      approvals: 2,
      expiresIn: '4h',
      escalate: { after: '30m', roles: ['manager'] },
    },
    { name: 'refund', tool: 'refund', action: 'review', guidance: 'Check that the item came back.' },
  ],
  // #endregion
  // #region guardrails
  guardrails: {
    input: [redact()],
    output: [
      {
        name: 'no-promises',
        check: ({ text }) =>
          /guarantee/i.test(text) ? { action: 'review', reason: 'It promises something.' } : { action: 'pass' },
      },
    ],
  },
  // #endregion
  // #region goal
  agents: { Billing: { checks: [claimsMatchLedger({ refund: /refunded/i })] } },
  // #endregion
});
