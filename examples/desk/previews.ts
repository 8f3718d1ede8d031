import { dollars, findOrder, refundable, toCents } from './shop/account.js';
import type { DeskContext } from './tools.js';

/** The summary heads the card. Rules can read the facts, and an approval lapses if they change before the call runs. */
interface Preview {
  summary: string;
  /** What the customer reads while they wait for a review. */
  customerSummary?: string;
  facts: Record<string, string | number | boolean>;
}

export async function previewRefund(args: { order: string; amount: number }, { shop }: DeskContext): Promise<Preview> {
  const order = findOrder(await shop.account(), args.order);
  const refundedBefore = order?.refunded ?? 0;
  const about = order ? `${order.item}, ${dollars(order.total)}` : 'not found';
  return {
    summary: `Refund ${dollars(args.amount)} on order ${args.order} (${about})`,
    customerSummary: `A refund of ${dollars(args.amount)} on order ${args.order}`,
    facts: {
      refundable: order ? refundable(order) : 0,
      refundedBefore,
      refundedAfter: toCents(refundedBefore + args.amount),
      finalSale: order?.finalSale ?? false,
    },
  };
}

export async function previewCancellation(args: { order: string }, { shop }: DeskContext): Promise<Preview> {
  const order = findOrder(await shop.account(), args.order);
  return {
    summary: `Cancel order ${args.order} (${order?.item ?? 'not found'})`,
    facts: { status: order?.status ?? 'not found' },
  };
}

export async function previewAddress(
  args: { order: string; address: string },
  { shop }: DeskContext,
): Promise<Preview> {
  const order = findOrder(await shop.account(), args.order);
  return {
    summary: `Send order ${args.order} to ${args.address}`,
    facts: { currentAddress: order?.address ?? 'not found' },
  };
}

export async function previewEmail(args: { email: string }, { shop }: DeskContext): Promise<Preview> {
  const { email } = await shop.account();
  return { summary: `Change the account’s email address to ${args.email}`, facts: { currentEmail: email } };
}
