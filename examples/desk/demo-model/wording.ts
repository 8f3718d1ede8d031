import { z } from 'zod';
import { dollars } from '../shop/account.js';
import { type Call, isHandoff, isOpen, isWaiting, outputOf } from './transcript.js';

export const HELP = `I am a demo model that follows a few fixed rules. You can try:

- Show my orders
- I want a refund of $40 on order 1001
- Refund $1,500 on order 1003
- Send order 1002 to 5 Harbour Road
- Order 1001 never arrived
- Change my email to new@example.com
- I want to talk to a person`;

/** The calls whose outcome the customer must hear, and what to call each. */
const NAMES: Record<string, (args: Call['args']) => string> = {
  refund: ({ amount = 0, order }) => `the refund of ${dollars(amount)} on order ${order}`,
  cancel_order: ({ order }) => `the cancellation of order ${order}`,
  change_address: ({ order }) => `the new address for order ${order}`,
  trace_parcel: ({ order }) => `the search for the parcel of order ${order}`,
  change_email: ({ email }) => `the change of email address to ${email}`,
};

/** What the platform says of a call that did not run, and what that means for the customer. */
const NOT_RUN: [RegExp, string][] = [
  [/^Not run: the reviewer rejected/, 'A reviewer declined %, so nothing was changed.'],
  [/^Not run: the customer rejected/, 'You declined %, so nothing was changed.'],
  [/^Not run: (you|the customer) withdrew/, 'The request for % is withdrawn.'],
  [/^Not run: company policy/, 'I am sorry, our policy does not allow %.'],
  [/^Not run: nobody decided/, 'Nobody decided on % in time, so nothing was changed.'],
  [/^The tool started, /, 'I am sorry, % brought no answer.'],
  [/^No new call was made/, 'I have already asked for %, so I did not ask again.'],
  [/^Not (run|done):|^A reviewer checked, and this call did not/, 'I could not go ahead with %. Nothing was changed.'],
];

const receiptSchema = z.union([z.object({ done: z.string() }), z.object({ refused: z.string() })]);

export const isChange = ({ tool }: Call): boolean => Object.hasOwn(NAMES, tool);

export const isTransfer = (call: Call): boolean => outputOf(call, z.object({ assistant: z.string() })) !== undefined;

function nameOf(call: Call): string {
  return NAMES[call.tool]?.(call.args) ?? `the transfer to ${call.tool.replace('transfer_to_', '')}`;
}

export function standing(call: Call): string {
  return isWaiting(call)
    ? `I am still waiting for approval of ${nameOf(call)}. It has not been done yet.`
    : `I do not have the outcome of ${nameOf(call)} yet. I will tell you when I do.`;
}

/** Success is only ever reported in the shop's own words, so that the model cannot claim what did not run. */
export function outcome(call: Call): string | undefined {
  if (isOpen(call) || !(isChange(call) || isHandoff(call)) || isTransfer(call)) return undefined;
  const receipt = outputOf(call, receiptSchema);
  if (receipt) {
    const edited = call.result.includes('\nA reviewer changed the arguments')
      ? 'A reviewer changed your request. '
      : '';
    return edited + ('done' in receipt ? receipt.done : `${receipt.refused} Nothing was changed.`);
  }
  const [, sentence] = NOT_RUN.find(([told]) => told.test(call.result)) ?? [];
  if (!sentence) return `I have no receipt for ${nameOf(call)}. The answer I got was: ${call.result}`;
  const [, reason] = / Their (?:reason|words): (".*")/.exec(call.result) ?? [];
  return sentence.replace('%', () => nameOf(call)) + (reason ? ` The reason given: “${JSON.parse(reason)}”` : '');
}
