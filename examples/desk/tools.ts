import { type RunContext, tool } from '@openai/agents';
import { z } from 'zod';
import { type Account, findOrder, type Order, refundable, toCents } from './shop/account.js';
import * as changes from './shop/changes.js';
import type { Shop } from './shop/shop.js';

export interface DeskContext {
  shop: Shop;
  /** The order whose page the customer has open, as their browser says. */
  order?: string;
}

type Run = RunContext<DeskContext> | undefined;

function shopOf(run: Run): Shop {
  if (!run) throw new Error('The desk’s tools need a run context.');
  return run.context.shop;
}

/** The call's id is the same on every attempt, so a call that is run again after a crash changes nothing twice. */
function once(
  run: Run,
  details: { toolCall?: { callId: string } } | undefined,
  change: changes.Change,
): Promise<changes.Receipt> {
  if (!details?.toolCall) throw new Error('A change needs the id of its call.');
  return shopOf(run).apply(details.toolCall.callId, change);
}

const shown = (order: Order): Order & { refundable: number } => ({ ...order, refundable: refundable(order) });

const order = z.string().describe('The order’s number, such as 1001.');

export const listOrders = tool({
  name: 'list_orders',
  description: 'List the customer’s orders.',
  parameters: z.object({}),
  execute: async (_args, run: Run) => ({ orders: (await shopOf(run).account()).orders.map(shown) }),
});

export const lookupOrder = tool({
  name: 'lookup_order',
  description: 'Find one of the customer’s orders, with how much of it can be refunded.',
  parameters: z.object({ order }),
  async execute(args, run: Run) {
    const found = findOrder(await shopOf(run).account(), args.order);
    return found ? shown(found) : { refused: `There is no order ${args.order}.` };
  },
});

export const getAccount = tool({
  name: 'get_account',
  description: 'Read the customer’s account details.',
  parameters: z.object({}),
  execute: async (_args, run: Run): Promise<Pick<Account, 'email'>> => ({ email: (await shopOf(run).account()).email }),
});

/** It only asks. The answer comes when the carrier has one, through back-end.ts. */
export const traceParcel = tool({
  name: 'trace_parcel',
  description: 'Ask the carrier where a parcel is. The answer can take hours.',
  parameters: z.object({ order }),
  execute(args, _run: Run, details) {
    // A real shop would call the carrier's API here, and keep the call's id with the carrier's reference.
    const answer = `npx jiti examples/desk/back-end.ts traced ${details?.toolCall?.callId} "at the depot"`;
    process.stderr.write(
      `The carrier was asked about order ${JSON.stringify(args.order)}. To answer for it: ${answer}\n`,
    );
    return 'The carrier has been asked.';
  },
});

export const refund = tool({
  name: 'refund',
  description: 'Refund part or all of a delivered order.',
  parameters: z.object({
    order,
    amount: z
      .number()
      .positive()
      .refine((amount) => amount === toCents(amount), 'must be in whole cents')
      .describe('In dollars.'),
  }),
  execute: (args, run: Run, details) => once(run, details, changes.refund(args.order, args.amount)),
});

export const cancelOrder = tool({
  name: 'cancel_order',
  description: 'Cancel an order that is still processing.',
  parameters: z.object({ order }),
  execute: (args, run: Run, details) => once(run, details, changes.cancelOrder(args.order)),
});

export const changeAddress = tool({
  name: 'change_address',
  description: 'Change where an order that is still processing will be sent.',
  parameters: z.object({ order, address: z.string().min(1).max(200) }),
  execute: (args, run: Run, details) => once(run, details, changes.changeAddress(args.order, args.address)),
});

export const changeEmail = tool({
  name: 'change_email',
  description: 'Change the email address of the customer’s account.',
  // A refinement, because providers refuse the look-aheads in the pattern that z.email() would send them.
  parameters: z.object({
    email: z.string().refine((text) => z.email().safeParse(text).success, 'must be an email address'),
  }),
  execute: (args, run: Run, details) => once(run, details, changes.changeEmail(args.email)),
});
