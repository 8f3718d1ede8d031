import type { Topic } from './intent.js';
import { exchangesUpToOwed, type Request, requestIn } from './request.js';
import * as specialists from './specialists.js';
import type { Move, Script } from './specialists.js';
import { type Call, type Exchange, isHandoff, isOpen, type Transcript } from './transcript.js';
import { HELP, isChange, isTransfer, outcome, standing } from './wording.js';

const WITHDRAW = 'withdraw_request';
const ASK_FOR_PERSON = 'ask_for_person';

const DESKS: Partial<Record<Topic, { agent: string; script: Script }>> = {
  refund: { agent: 'Billing', script: specialists.refund },
  cancel: { agent: 'Orders', script: specialists.cancel },
  address: { agent: 'Orders', script: specialists.address },
  trace: { agent: 'Orders', script: specialists.trace },
  orders: { agent: 'Orders', script: specialists.orders },
  account: { agent: 'Accounts', script: specialists.account },
};

const GOT_FILE = 'Thank you for the file. I cannot look at it, but whoever reviews your request will.';

/** For when the outcomes say it all. */
const NOTHING_MORE: Move = { say: '' };

function withdraw(target: Call, { calls }: Exchange, offered: Set<string>): Move | undefined {
  const made = calls.find(({ tool }) => tool === WITHDRAW);
  if (!made && isOpen(target) && offered.has(WITHDRAW)) return { call: WITHDRAW, args: { call: target.id } };
  return made?.result.startsWith('Withdrawn')
    ? undefined
    : { say: 'That request was decided before I could withdraw it.' };
}

function fetchPerson({ text, calls }: Exchange): Move {
  const made = calls.find(({ tool }) => tool === ASK_FOR_PERSON);
  if (!made) return { call: ASK_FOR_PERSON, args: { reason: `The customer wrote: ${text.slice(0, 200)}` } };
  return made.result.startsWith('Staff have been asked')
    ? { say: 'I have asked a member of staff to join this chat. It may take a while.' }
    : { say: 'I could not reach a member of staff just now.' };
}

function smallTalk({ topic, replaces }: Request, open: Call[]): Move {
  if (topic === 'withdraw' && replaces) return NOTHING_MORE;
  if (topic === 'withdraw' || topic === 'amend')
    return { say: 'There is no waiting request for me to change. Tell me in full what you need.' };
  const standings = open.map(standing);
  if (topic === 'thanks') return { say: ['You are welcome.', ...standings].join(' ') };
  if (topic === 'progress') return { say: standings.join(' ') || 'Nothing in this chat is waiting for approval.' };
  return { say: [...standings, HELP].join('\n\n') };
}

function serve(request: Request, exchange: Exchange, open: Call[], offered: Set<string>): Move {
  const withdrawal = request.replaces && withdraw(request.replaces, exchange, offered);
  if (withdrawal) return withdrawal;
  if (request.topic === 'person') return fetchPerson(exchange);
  const desk = request.topic && DESKS[request.topic];
  if (!desk) return smallTalk(request, open);

  // One attempt per message: whatever came of it is reported, and never tried again unasked.
  const attempt = exchange.calls.find((call) => isChange(call) || (isHandoff(call) && !isTransfer(call)));
  if (attempt) return isOpen(attempt) ? { say: standing(attempt) } : NOTHING_MORE;
  // No agent is offered a handoff to itself.
  const handoff = `transfer_to_${desk.agent}`;
  return offered.has(handoff) ? { call: handoff, args: {} } : desk.script(request, exchange.calls);
}

/** `offered` names the tools and handoffs of the active agent. */
export function nextMove(
  { exchanges, news, lateOrders, hasNewFile }: Transcript,
  offered: Set<string>,
  pageOrder?: string,
): Move {
  const owed = exchangesUpToOwed(exchanges, news);
  const exchange = owed?.at(-1);
  let move = NOTHING_MORE;
  if (owed && exchange) {
    const later = exchanges.slice(owed.length).flatMap(({ calls }) => calls.filter((call) => news.includes(call)));
    const open = exchanges.flatMap(({ calls }) => calls.filter(isOpen));
    move = serve(requestIn(owed, pageOrder), { ...exchange, calls: [...exchange.calls, ...later] }, open, offered);
  }
  if ('call' in move) return move;
  const late = lateOrders.map(
    (order) => `I am sorry, the parcel of order ${order} is late. Say “trace it” and I will ask the carrier.`,
  );
  return {
    say:
      [...late, hasNewFile && GOT_FILE, ...news.map(outcome), move.say].filter(Boolean).join('\n\n') ||
      'What else can I do for you?',
  };
}
