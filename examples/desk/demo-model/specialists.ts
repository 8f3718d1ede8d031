import { z } from 'zod';
import { dollars } from '../shop/account.js';
import type { Intent } from './intent.js';
import { type Call, outputOf } from './transcript.js';

export type Move = { say: string } | { call: string; args: object };

/** The next move on a request, given the calls made for it so far. */
export type Script = (intent: Intent, calls: Call[]) => Move;

const orderSchema = z.object({
  number: z.string(),
  item: z.string(),
  total: z.number(),
  refunded: z.number(),
  refundable: z.number(),
  status: z.string(),
  address: z.string(),
});
type Order = z.infer<typeof orderSchema>;

function describe({ number, item, total, refunded, status, address }: Order): string {
  const refunds = refunded > 0 ? `, ${dollars(refunded)} refunded` : '';
  return `Order ${number}: ${item}, ${dollars(total)}, ${status}${status === 'processing' ? `, going to ${address}` : ''}${refunds}`;
}

/** Calls a read tool once, then goes on with its output. */
function reading<Shape>(
  calls: Call[],
  tool: string,
  args: object,
  schema: z.ZodType<Shape>,
  next: (output: Shape) => Move,
): Move {
  const made = calls.findLast((call) => call.tool === tool);
  if (!made) return { call: tool, args };
  const output = outputOf(made, schema);
  if (output) return next(output);
  const refusal = outputOf(made, z.object({ refused: z.string() }));
  return {
    say: refusal ? `${refusal.refused} Say “show my orders” to see yours.` : 'I could not look that up just now.',
  };
}

function listing(calls: Call[], heading: string): Move {
  return reading(calls, 'list_orders', {}, z.object({ orders: z.array(orderSchema) }), ({ orders }) => ({
    say: `${heading}\n\n${orders.map((order) => `- ${describe(order)}`).join('\n')}`,
  }));
}

function withOrder(next: (order: Order, intent: Intent) => Move): Script {
  return (intent, calls) =>
    intent.order
      ? reading(calls, 'lookup_order', { order: intent.order }, orderSchema, (order) => next(order, intent))
      : listing(calls, 'Which order is it? Tell me its number.');
}

const tooLate = ({ number, status }: Order): Move => ({
  say: `Order ${number} is already ${status}, so I cannot change it.`,
});

export const refund = withOrder(({ number, refundable, status }, { amount }) => {
  if (status === 'processing')
    return { say: `Order ${number} has not shipped. Say “cancel order ${number}” to stop it.` };
  if (refundable === 0) return { say: `There is nothing left to refund on order ${number}.` };
  if (amount === undefined || (amount !== 'all' && amount <= 0))
    return { say: `How much would you like back? Up to ${dollars(refundable)} is left on order ${number}.` };
  return { call: 'refund', args: { order: number, amount: amount === 'all' ? refundable : amount } };
});

export const cancel = withOrder((order) =>
  order.status === 'processing' ? { call: 'cancel_order', args: { order: order.number } } : tooLate(order),
);

export const address = withOrder((order, intent) => {
  if (order.status !== 'processing') return tooLate(order);
  if (!intent.address) return { say: `Where should order ${order.number} go? Give the number and the street.` };
  return { call: 'change_address', args: { order: order.number, address: intent.address } };
});

export const trace = withOrder((order) => ({ call: 'trace_parcel', args: { order: order.number } }));

export const orders: Script = (intent, calls) =>
  intent.order
    ? withOrder((order) => ({ say: `${describe(order)}.` }))(intent, calls)
    : listing(calls, 'Here are your orders:');

export const account: Script = ({ email }, calls) =>
  email
    ? { call: 'change_email', args: { email } }
    : reading(calls, 'get_account', {}, z.object({ email: z.string() }), (found) => ({
        say: `Your email address is ${found.email}. To change it, tell me the new one.`,
      }));
