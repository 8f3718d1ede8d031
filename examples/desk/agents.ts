import { Agent, type Model, type Tool } from '@openai/agents';
import { askForPerson } from 'countersign';
import {
  cancelOrder,
  changeAddress,
  changeEmail,
  type DeskContext,
  getAccount,
  listOrders,
  lookupOrder,
  refund,
  traceParcel,
} from './tools.js';

const HOUSE_RULES = `You work at the support desk of an online shop. Be brief and friendly.
Hand the customer to a colleague when the request is theirs, and ask for a person when nobody here can help.
Call a tool as soon as you know its arguments. Any approval or confirmation is collected for you, so do not ask for one.
Say that something was done only when a tool's result says so. A call that is waiting for approval has not been done.
If the customer changes a request that is waiting, withdraw it before you make the new one.`;

/** The number only saves a question. The tools reach no order but this customer's, whatever the page says. */
const pageOf = ({ order }: DeskContext): string => (order ? `\nThe customer has the page of order ${order} open.` : '');

/** Returns the agents at which a session can start. Without a `model`, the config's provider serves them. */
export function createDesk(model?: Model): { triage: Agent<DeskContext>; orders: Agent<DeskContext> } {
  const person = askForPerson<DeskContext>();
  const agent = (
    name: string,
    handoffDescription: string,
    job: string,
    tools: Tool<DeskContext>[],
  ): Agent<DeskContext> =>
    new Agent({
      name,
      handoffDescription,
      instructions: ({ context }) => `${HOUSE_RULES}\n\n${job}${pageOf(context)}`,
      tools: [...tools, person],
      model,
    });

  const triage = agent(
    'Triage',
    'Finds out what the customer needs.',
    'Find out what the customer needs, and hand off.',
    [],
  );
  const orders = agent(
    'Orders',
    'The status of orders, lost parcels, delivery addresses and cancellations.',
    'You handle orders. Look an order up before you change it.',
    [listOrders, lookupOrder, traceParcel, changeAddress, cancelOrder],
  );
  const specialists = [
    agent(
      'Billing',
      'Refunds.',
      'You handle refunds. Look the order up first. If something came damaged, ask for a photo.',
      [listOrders, lookupOrder, refund],
    ),
    orders,
    agent('Accounts', 'Account details and email addresses.', 'You handle the customer’s account.', [
      getAccount,
      changeEmail,
    ]),
  ];

  // A session stays with its agent from one message to the next, so each must be able to reach the others.
  for (const from of [triage, ...specialists]) from.handoffs = specialists.filter((to) => to !== from);
  return { triage, orders };
}
