import { Agent, type RunContext, tool } from '@openai/agents';
import { type Config, defineConfig, settingsFor } from 'countersign';
import { z } from 'zod';
import type { Orders } from './orders/orders';
import type { SignIns } from './sign-in/sign-ins';

interface Shopper {
  customerId: number;
}

export function assistantConfig(orders: Orders, signIns: SignIns): Config<Shopper> {
  const listOrders = tool({
    name: 'list_orders',
    description: "List the customer's orders.",
    parameters: z.object({}),
    execute: (_args, run?: RunContext<Shopper>) => run && orders.of(run.context.customerId),
  });
  const refund = tool({
    name: 'refund',
    description: 'Refund an order in full.',
    parameters: z.object({ order: z.int() }),
    execute: ({ order }, run?: RunContext<Shopper>) => run && orders.refund(run.context.customerId, order),
  });

  return defineConfig({
    agent: new Agent<Shopper>({
      name: 'Shop',
      instructions: 'Help with orders and refunds.',
      tools: [listOrders, refund],
    }),
    provider: { model: process.env.OPENAI_MODEL || undefined },
    context: ({ user }): Shopper => ({ customerId: Number(user.id) }),
    tools: {
      ...settingsFor(listOrders, { effect: 'read' }),
      ...settingsFor(refund, {
        effect: 'write',
        async preview(args, { customerId }) {
          const order = await orders.find(customerId, args.order);
          if (!order) return { summary: `Refund order ${args.order}, which is not this customer's` };
          return { summary: `Refund $${order.total} for ${order.item}`, facts: { isRefunded: order.isRefunded } };
        },
      }),
    },
    policy: [{ name: 'refund', tool: 'refund', action: 'review' }],
    // #region auth
    auth: { customers: [{ issuer: 'shop', verify: ({ headers }) => signIns.customerOf(headers.cookie) }] },
    // #endregion
    site: { title: 'Lamp shop' },
  });
}
