import { createRequire } from 'node:module';
import type * as PhoneNumbers from 'libphonenumber-js/min';
import { blot, digitsOf, type Span, withoutDatesAndAmounts } from './span.js';

let library: typeof PhoneNumbers | undefined;

/** Loaded at its first use, which spares every start some 35 ms. */
function parse(number: string): PhoneNumbers.PhoneNumber | undefined {
  const loaded: typeof PhoneNumbers = library ?? createRequire(import.meta.url)('libphonenumber-js/min');
  library = loaded;
  return loaded.parsePhoneNumberFromString(number, 'US');
}

const GAP = String.raw`(?: {0,2}[-./·] {0,2}| {1,3})`;
const MORE_DIGITS = String.raw`(?:[ ./()·-]{0,4}\d){6,24}`;
/** Not within a word, an id such as `ORD-202-555-0143`, or a longer number. */
const START = String.raw`(?=[\d(])(?<![\w+]|\w-|\d\.)`;
const END = String.raw`(?![-.]?\d|-[A-Z])`;

const LABELS =
  `(?:tele|cell)?phone tel cell mobile? fax whatsapp sms t[eé]l[eé]phone t[eé]l[eé]fono telefone? telefonnummer
  tél tlf handy m[oó]vil celular cellulare portable тел телефон 电话 電話 手机 手機 携帯 전화`.split(/\s+/);
const LABEL = String.raw`(?:(?<![a-z])(?:${LABELS.join('|')})|\b(?:call|text|ring|reach)(?: (?:me|us))?(?: back)?(?= (?:at|on))|\bcall)`;
const LINKING_WORDS = String.raw`(?:[ .:#=-]{0,3}(?:number|no|nr|is|ist|es|est|at|on|号码?|番号|[是は为])){0,3}[ .:#=-]{0,4}`;

/** Each try costs a parse, and few numbers have more than this many others on their heels. */
const MAX_TRIES = 3;

/** The starts of a run of digits that end where one of its numbers might, and have so many digits. Longest first. */
function startsOf(run: string, least: number, most: number): string[] {
  return [...run.matchAll(/\d(?=$|[ /(]|[.)] )/g)]
    .map(({ index }) => run.slice(0, index + 1))
    .filter((start) => digitsOf(start).length >= least && digitsOf(start).length <= most)
    .toReversed();
}

/** The country's numbering plan says where the number ends. One that fits no plan is taken for a slip, and goes whole. */
function international(run: string): string | undefined {
  const isDialled = run.startsWith('00');
  const starts = startsOf(run, 8, isDialled ? 17 : 15).slice(0, MAX_TRIES);
  const [longest] = starts;
  const isAmount = /^\+\d{1,3}([ .])\d{3}(?:\1\d{3}){0,4}$/.test(longest ?? '') && longest?.endsWith('000');
  if (starts.length === 1 && !isAmount && !isDialled) return longest;
  const numbers = starts.map((start) => ({ start, number: parse(`+${digitsOf(start).replace(/^00/, '')}`) }));
  const [best, shorter] = numbers.filter(({ number }) => number?.isValid()).map(({ start }) => start);
  // Where a plan has numbers of many lengths, a last digit that stands alone is more likely a count.
  if (best) return shorter && /\d\d \d$/.test(best) ? shorter : best;
  if (isDialled || isAmount) return undefined;
  return numbers.find(({ number }) => number?.isPossible())?.start ?? longest;
}

/** With no country to go by, its length is that of most such numbers: 10 or 11 digits, or else 9 or 12. */
function national(run: string): string | undefined {
  const isZipCode = /^\d{5}-\d{4}(?!\d)/.test(run) && digitsOf(run).length < 11;
  if (isZipCode) return undefined;
  const [longer, shorter] = startsOf(run, 10, 11);
  if (shorter && /\d\d \d$/.test(longer ?? '')) return shorter;
  return longer ?? startsOf(run, 9, 12)[0];
}

const labelled = (run: string): string | undefined =>
  run.startsWith('00') ? international(run) : (national(run) ?? startsOf(run, 7, 15)[0]);

const whole = (run: string): string => run;

/** In the order tried. Each pattern finds a run, and its function gives the start of it that is a phone number. */
const FORMS: [pattern: string, numberIn: (run: string) => string | undefined][] = [
  [String.raw`(?:\((?=\+\d{1,3}\)))?\+(?<![\d+]\+)(?: ?\(| (?=\d{1,3}[ (]))?[1-9]${MORE_DIGITS}`, international],
  [String.raw`${START}00(?= ?[1-9]\d{0,2}[ .(/-]) ?[1-9]${MORE_DIGITS}`, international],
  [String.raw`(?=[\d(])(?<=${LABEL}${LINKING_WORDS})\(?\d${MORE_DIGITS}`, labelled],
  // North America, and an area code in brackets anywhere.
  [String.raw`${START}(?:1${GAP})?\d{3}${GAP}\d{3}${GAP}\d{4}${END}`, whole],
  [String.raw`(?:${START}[18]${GAP}?)?\(\d{3}\)${GAP}?\d{3}${GAP}?\d\d${GAP}?\d\d${END}`, whole],
  [String.raw`\((?!(?:19|20)\d\d\))\d{2,5}\)${GAP}?\d{3,5}${GAP}?\d{3,4}${END}`, whole],
  [
    String.raw`${START}(?:1${GAP})?(?:\d{3}${GAP}\d{7}|\d{6}-\d{4})${END}`,
    (run) => (parse(run)?.isValid() ? run : undefined),
  ],
  // A leading zero, as in most of Europe, Africa and Asia.
  [String.raw`${START}(?:\(0[1-9]\d{0,3}\)|0[1-9]\d{0,3}(?=[ ./·-]))${MORE_DIGITS}`, national],
  // Mobiles in China, India, Spain, Brazil and Russia.
  [
    String.raw`${START}(?:1[3-9]\d${GAP}\d{4}${GAP}\d{4}|[6-9]\d{4}[ -]\d{5}|[6-9]\d\d(?: \d\d){3}|\d\d 9\d{4}-\d{4}|(?:8${GAP})?\d{3}${GAP}\d{3}-\d\d-\d\d)${END}`,
    whole,
  ],
];

const PATTERNS = FORMS.map(([pattern, numberIn]) => ({ pattern: new RegExp(pattern, 'gi'), numberIn }));

/** Its groups often start with a zero. */
const IBAN = /\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3}\b)?/g;
const CURRENCY_AFTER = /^ ?\p{Sc}(?! ?[\d#])/u;

/** A phone number is known by its `+`, its grouping or a word such as "phone". Bare digits are as likely to be an order. */
export function phonesIn(plain: string): Span[] {
  let text = withoutDatesAndAmounts(plain).replace(IBAN, blot);
  const spans: Span[] = [];
  for (const { pattern, numberIn } of PATTERNS) {
    let [rest, copied] = ['', 0];
    pattern.lastIndex = 0;
    for (let run = pattern.exec(text); run; run = pattern.exec(text)) {
      const number = numberIn(run[0]) ?? '';
      const end = run.index + number.length;
      if (!number || CURRENCY_AFTER.test(text.slice(end, end + 4))) continue;
      spans.push([run.index, end]);
      rest += text.slice(copied, run.index) + blot(number);
      copied = pattern.lastIndex = end;
    }
    text = rest + text.slice(copied);
  }
  return spans.toSorted(([one], [other]) => one - other);
}
