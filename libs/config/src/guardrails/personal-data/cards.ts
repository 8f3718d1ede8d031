import { digitsOf, type Span, withoutDatesAndAmounts } from './span.js';

interface Group {
  digits: string;
  start: number;
  end: number;
}

const SEPARATOR = /^[\s.,_/|*·•、+:;~-]{1,8}$/;

/** Digits in groups are taken for a card only at a length that its issuer uses. */
const ISSUED =
  /^(?:4(?:\d{12}|\d{15}|\d{18})|3[47]\d{13}|3[0689]\d{12}(?:\d\d)?|(?:2[2-7]|35|5\d|6\d|8[12])\d{14}(?:\d{3})?)$/;
const UNGROUPED = /^[2-6]\d{12,18}$/;

/** As cards are printed, the commonest first. These are found whatever numbers stand beside them. */
const GROUPINGS = [
  [4, 4, 4, 4],
  [4, 6, 5],
  [4, 6, 4],
  [4, 4, 4, 3],
  [4, 4, 4, 4, 3],
  [8, 8],
  [6, 10],
  [2, 2, 2, 2, 2, 2, 2, 2],
  [4, 4, 8],
  [4, 8, 4],
  [8, 4, 4],
];
const LIST_NUMBER = /(?<=^|\n) *[1-9]\.$/;
const MAX_DIGITS = 19;
const SHORTEST_HEX_ID = 24;
const LONGEST_WORD = 40;

function passesLuhn(digits: string): boolean {
  const fromLast = digits.split('').map(Number).toReversed();
  return fromLast.reduce((sum, digit, index) => sum + (index % 2 ? (digit * 2) % 9 || digit : digit), 0) % 10 === 0;
}

/** Each run of digit groups that only separators part. */
function* runsIn(plain: string): Generator<Group[]> {
  let run: Group[] = [];
  for (const { 0: digits, index: start } of plain.matchAll(/\d{1,1000}/g)) {
    const last = run.at(-1);
    if (last && !SEPARATOR.test(plain.slice(last.end, start))) {
      yield run;
      run = [];
    }
    run.push({ digits, start, end: start + digits.length });
  }
  yield run;
}

/** Such as 4001, 4002, 4007, 4010. */
const isCounting = (groups: Group[]): boolean =>
  groups.length > 2 &&
  groups.slice(1).every(({ digits }, index) => {
    const step = Number(digits) - Number(groups[index]?.digits);
    return step > 0 && step < 50;
  });

/** In a digest, a UUID, base64 or a fraction, one run of digits in ten passes the check by chance. */
function isPartOfAnother(plain: string, [start, end]: Span): boolean {
  const before = plain.slice(Math.max(0, start - LONGEST_WORD), start);
  const [own, after] = [plain.slice(start, end), plain.slice(end, end + LONGEST_WORD)];
  const around = (left: RegExp, right: RegExp): string => `${left.exec(before)?.[0]}${own}${right.exec(after)?.[0]}`;
  const hex = around(/[\da-f-]*$/i, /^[\da-f-]*/i).replaceAll('-', '');
  if (hex.length >= SHORTEST_HEX_ID && /^(?=.*[a-f])[\da-f]+$/i.test(hex)) return true;
  if (/\D/.test(own)) return false;
  return (
    around(/[\da-z]*$/i, /^[\da-z]*/i).length > LONGEST_WORD ||
    /(?:^|[^\d.])\d{1,3}\.$|\d$/.test(before.replace(LIST_NUMBER, ''))
  );
}

const spanOf = (groups: Group[]): Span => [groups[0]?.start ?? 0, groups.at(-1)?.end ?? 0];

function isCard(plain: string, groups: Group[]): boolean {
  const digits = groups.map((group) => group.digits).join('');
  const [start, end] = spanOf(groups);
  const standsAlone = groups.length === 1 && !/[\w-]/.test(plain.charAt(start - 1)) && !/\w/.test(plain.charAt(end));
  if (!ISSUED.test(digits) && !(standsAlone && UNGROUPED.test(digits))) return false;
  return passesLuhn(digits) && !isCounting(groups) && !isPartOfAnother(plain, [start, end]);
}

function cardFrom(plain: string, run: Group[], first: number): Group[] | undefined {
  const length = run[first]?.digits.length ?? 0;
  return (length > 12 ? [[length]] : GROUPINGS)
    .filter((sizes) => sizes.every((size, index) => run[first + index]?.digits.length === size))
    .map((sizes) => run.slice(first, first + sizes.length))
    .find((groups) => isCard(plain, groups));
}

/** In any other grouping, a card must be the whole run, and must not read as amounts, dates or a list. */
function isOddlyGroupedCard(plain: string, run: Group[]): boolean {
  if (run.length < 2 || run.length > MAX_DIGITS) return false;
  const written = plain.slice(...spanOf(run));
  return (
    !written.includes(',') && digitsOf(withoutDatesAndAmounts(written)) === digitsOf(written) && isCard(plain, run)
  );
}

/** Where two readings of a run overlap, both are covered, since either may be the card. */
export function* cardsIn(plain: string): Generator<Span> {
  for (const run of runsIn(plain)) {
    if (isOddlyGroupedCard(plain, run)) {
      yield spanOf(run);
      continue;
    }
    for (let first = 0; first < run.length; first += 1) {
      const card = cardFrom(plain, run, first);
      if (!card) continue;
      let next = first + card.length;
      for (let inner = first + 1; inner < next && !cardFrom(plain, run, next); inner += 1)
        next = Math.max(next, inner + (cardFrom(plain, run, inner)?.length ?? 0));
      yield spanOf(run.slice(first, next));
      first = next - 1;
    }
  }
}
