export type Topic =
  | 'refund'
  | 'cancel'
  | 'address'
  | 'trace'
  | 'orders'
  | 'account'
  | 'person'
  | 'amend'
  | 'withdraw'
  | 'progress'
  | 'thanks';

/** What a message asks for. Anything can be missing. */
export interface Intent {
  topic?: Topic;
  order?: string;
  amount?: number | 'all';
  address?: string;
  email?: string;
}

const AMENDS = /\b(instead|make (it|that)|change (it|that) to)\b/i;

/** The first that matches wins. */
const TOPICS: [Topic, RegExp][] = [
  ['person', /\b(person|human|operator|manager)\b|\b(talk|speak) (to|with) (someone|somebody|staff)\b/i],
  ['withdraw', /\b(never ?mind|forget (it|that)|withdraw|cancel (that|(the|my|that) (refund|request)))\b(?! order)/i],
  ['withdraw', /\b(don['’]?t|do not|no longer) (want|need|refund|cancel|change)\b(?!.*\b(order|it)\b.*\brefund)/i],
  ['progress', /\b(any (news|updates?)|how long|still waiting|(where is|where['’]s|status of) (my|the) refund)\b/i],
  ['refund', /\b(refund|money back|reimburse)/i],
  ['trace', /\b(trace|lost|missing)\b|\b(never|not) (came|arrived)\b/i],
  ['account', /\b(account|e-?mail)\b/i],
  ['cancel', /\bcancel/i],
  ['address', /\baddress\b|\b(send|ship|deliver)\b.*\bto\b/i],
  ['orders', /\b(orders|track|status|arrive)\b|\b(where|show|list|check|about)\b.*\b(order|\d{4})\b/i],
  ['amend', AMENDS],
  ['thanks', /\b(thanks|thank you|bye)\b/i],
];

const NUMBER = String.raw`(-?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,6})?)`;
const EMAIL = /([\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})/;
const ADDRESS =
  /^.*\b(?:address|send|ship|deliver)\b.*?(?:\bto\b|\bis\b|:)\s+(?!change\b|order\b)(.+?)(?:\s+(?:instead|please))?[.!]?$/i;
const NAMED_ORDER = /(?:\border\s*(?:number|no\.?)?\s*#?|#)(\d+)/i;
const PRICED = new RegExp(String.raw`\$\s?${NUMBER}|${NUMBER}\s?(?:\$|dollars?\b|usd\b|bucks\b)`, 'i');
const BARE_ORDER = /\b(100\d)\b(?![.,]\d)/;
const ALL = /\b(full|fully|all|whole|everything)\b/i;

/** The patterns are simple rather than fast, so they see only this much. */
const MAX_LENGTH = 500;

export const amends = (message: string): boolean => AMENDS.test(message);

export function readIntent(message: string): Intent {
  let rest = message.slice(0, MAX_LENGTH).replace(/\s+/g, ' ').trim();
  const topic = TOPICS.find(([, words]) => words.test(rest))?.[0];
  const wantsAll = ALL.test(rest);
  // Each value is cut out as it is found, so that a house number is not also read as an order or an amount.
  const take = (pattern: RegExp): string | undefined => {
    const match = pattern.exec(rest);
    const value = match?.slice(1).find(Boolean);
    if (match && value) {
      const start = match.index + match[0].lastIndexOf(value);
      rest = `${rest.slice(0, start)}…${rest.slice(start + value.length)}`;
    }
    return value;
  };

  const email = take(EMAIL);
  const named = take(NAMED_ORDER);
  const address =
    topic === 'address' || topic === 'amend' ? take(ADDRESS)?.replace(/,? (for|on) order.*$/i, '') : undefined;
  const priced = take(PRICED);
  // In "make it 1000", the number is what changes.
  const order = named ?? (topic === 'amend' ? undefined : take(BARE_ORDER));
  const figure = priced ?? take(new RegExp(NUMBER));
  const amount = figure ? Number(figure.replaceAll(',', '')) : wantsAll ? 'all' : undefined;
  return withoutGaps({ topic: topic ?? (email ? 'account' : undefined), order, amount, address, email });
}

/** So that spreading one intent over another keeps what the newer one does not mention. */
function withoutGaps(intent: Intent): Intent {
  return Object.fromEntries(Object.entries(intent).filter(([, value]) => value !== undefined));
}
