import { amends, type Intent, readIntent, type Topic } from './intent.js';
import { type Call, type Exchange, isHandoff } from './transcript.js';
import { isChange, isTransfer } from './wording.js';

/** What the customer wants now, read in the light of what came before. */
export interface Request extends Intent {
  /** A waiting call that has to be withdrawn first. */
  replaces?: Call;
}

const TOPIC_OF: Record<string, Topic> = {
  refund: 'refund',
  cancel_order: 'cancel',
  change_address: 'address',
  change_email: 'account',
};

const NEEDS_AN_ORDER: (Topic | undefined)[] = ['refund', 'cancel', 'address', 'trace'];

function follow(unfinished: Request, { text, waiting }: Exchange): Request {
  // A photo with no words leaves the request as it was.
  if (text === '') return unfinished;
  const intent = readIntent(text);
  const { topic, ...details } = intent;
  const hasDetails = Object.keys(details).length > 0;
  const replaces = waiting.findLast(({ args }) => args.order === details.order) ?? waiting.at(-1);
  if (topic === 'withdraw') return { topic, replaces };
  if (amends(text) && replaces && isChange(replaces)) {
    if (topic !== 'amend') return { ...replaces.args, ...intent, replaces };
    return hasDetails ? { ...replaces.args, ...details, topic: TOPIC_OF[replaces.tool], replaces } : {};
  }
  if (topic && topic !== 'amend') return intent;

  // The rest may answer a question that the model asked.
  if (!NEEDS_AN_ORDER.includes(unfinished.topic))
    return !topic && details.order ? { ...details, topic: 'orders' } : intent;
  const isAddress = unfinished.topic === 'address' && unfinished.order && !topic && /\d.*\p{L}|\p{L}.*\d/u.test(text);
  if (isAddress && !/\border\b/i.test(text)) return { ...unfinished, address: text.trim() };
  return hasDetails ? { ...unfinished, ...details } : intent;
}

/** The request in the last of these exchanges. */
export function requestIn(exchanges: Exchange[], pageOrder?: string): Request {
  let request: Request = {};
  let unfinished: Request = {};
  for (const exchange of exchanges) {
    request = follow(unfinished, exchange);
    if (NEEDS_AN_ORDER.includes(request.topic)) request.order ??= pageOrder;
    unfinished = exchange.calls.some(isChange) ? {} : { ...request, replaces: undefined };
  }
  return request;
}

/** A handoff that was approved after the customer had moved on still owes an answer to the message behind it. */
export function exchangesUpToOwed(exchanges: Exchange[], news: Call[]): Exchange[] | undefined {
  if (exchanges.at(-1)?.isAnswered === false) return exchanges;
  const transfer = news.findLast((call) => isHandoff(call) && isTransfer(call));
  const index = exchanges.findIndex(({ calls }) => transfer && calls.includes(transfer));
  return index < 0 ? undefined : exchanges.slice(0, index + 1);
}
