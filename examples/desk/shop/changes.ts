import { type Account, dollars, findOrder, refundable, toCents } from './account.js';

/** A refusal is returned, not thrown: a throw would leave it open whether anything happened. */
export type Receipt = { done: string } | { refused: string };

/** Edits the account, or refuses. It may be tried more than once, each time on a fresh copy. */
export type Change = (account: Account) => Receipt;

const noSuchOrder = (number: string): Receipt => ({ refused: `There is no order ${number}.` });

export function refund(number: string, amount: number): Change {
  return (account) => {
    const order = findOrder(account, number);
    if (!order) return noSuchOrder(number);
    if (amount > refundable(order))
      return { refused: `Only ${dollars(refundable(order))} of order ${number} can be refunded.` };
    order.refunded = toCents(order.refunded + amount);
    return { done: `Refunded ${dollars(amount)} on order ${number}.` };
  };
}

export function cancelOrder(number: string): Change {
  return (account) => {
    const order = findOrder(account, number);
    if (!order) return noSuchOrder(number);
    if (order.status !== 'processing') return { refused: `Order ${number} is already ${order.status}.` };
    order.status = 'cancelled';
    return { done: `Cancelled order ${number}.` };
  };
}

export function changeAddress(number: string, address: string): Change {
  return (account) => {
    const order = findOrder(account, number);
    if (!order) return noSuchOrder(number);
    if (order.status !== 'processing') return { refused: `Order ${number} is already ${order.status}.` };
    order.address = address;
    return { done: `Order ${number} will go to ${address}.` };
  };
}

export function changeEmail(email: string): Change {
  return (account) => {
    account.email = email;
    return { done: `Your email address is now ${email}.` };
  };
}
