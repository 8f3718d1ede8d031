import { amountsIn, isUnheld, plainDecimal, WORD_CHARACTER } from '@app/protocol';

export type Value = string | number;

const ENDS_IN_WORD = new RegExp(`${WORD_CHARACTER}[-.@]?$`, 'u');
const STARTS_IN_WORD = new RegExp(`^[-.@]?${WORD_CHARACTER}`, 'u');
const WITHIN_NUMBER = /\d[,'’]\d/;
/** A string that is a whole number or a sum of money. `007` and `1.250` are looked for letter by letter. */
const NUMERAL = /^-?(?:0|[1-9]\d{0,399})(?:\.\d\d?)?$/;

/** A string is looked up by this much of its start, and then compared whole. */
const PREFIX_LENGTH = 128;
/** In characters compared. Ordinary text takes one or two for each of its own; only one that repeats itself runs out. */
const MAX_EFFORT = 30_000_000;
const EFFORT_OF_A_MATCH = 10;

interface Branch {
  next: Map<number, Branch>;
  /** The values whose prefix ends here. */
  ends: { value: string; spelling: string }[];
}

const newBranch = (): Branch => ({ next: new Map(), ends: [] });

const isNumeric = (value: Value): boolean => typeof value === 'number' || NUMERAL.test(value.trim());

/** The digits that every spelling of a number shares: 405 for `40,50` and for `4.05e-7`. */
const figuresOf = (number: string): string => /[1-9](?:\d*[1-9])?/.exec(number.replace(/e.*|\D/g, ''))?.[0] ?? '';

function standsAlone(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 3), start), text.slice(end, end + 3)];
  if (ENDS_IN_WORD.test(before) || STARTS_IN_WORD.test(after)) return false;
  return ![before.slice(-2) + text.charAt(start), text.charAt(end - 1) + after.slice(0, 2)].some((edge) =>
    WITHIN_NUMBER.test(edge),
  );
}

/** Looks for many values at once: a text is read once for the numbers, and once, along a trie, for the strings. */
export class ValueFinder {
  private readonly root = newBranch();
  /** The strings that are numerals, by their value. */
  private readonly numerals = new Map<string, string[]>();
  private effort = 0;

  constructor(values: Value[]) {
    for (const value of new Set(values)) if (typeof value === 'string') this.add(value);
  }

  /**
   * Those of `wanted` that a lower-case text holds whole: 40 is in "$40.00" but not in "400", and "A-1" is not in
   * "A-12". Undefined once the finder has spent all its effort.
   */
  wholeIn(text: string, wanted: ReadonlySet<Value>): Set<Value> | undefined {
    const found = new Set<Value>();
    const isNumber = [...wanted].map(isNumeric);
    if (isNumber.includes(true)) this.collectNumbers(text, wanted, found);
    if (!isNumber.includes(false)) return found;
    for (let start = 0; start < text.length; start += 1) {
      this.collectAt(text, start, wanted, found);
      if (this.effort > MAX_EFFORT) return undefined;
    }
    return found;
  }

  private collectNumbers(text: string, wanted: ReadonlySet<Value>, found: Set<Value>): void {
    const figures = new Set([...wanted].map((value) => (isNumeric(value) ? figuresOf(String(value)) : undefined)));
    const mayBeWanted = (written: string): boolean =>
      figures.has(figuresOf(written)) ||
      (written.includes(',') && written.split(',').some((one) => figures.has(figuresOf(one))));
    for (const { values, written } of amountsIn(text, mayBeWanted)) {
      for (const decimal of values) {
        if (wanted.has(Number(decimal)) && !isUnheld(decimal)) found.add(Number(decimal));
        // As a string it may be a code, of which leading zeros are part.
        if (/^0\d/.test(written)) continue;
        for (const numeral of this.numerals.get(decimal) ?? []) if (wanted.has(numeral)) found.add(numeral);
      }
    }
  }

  private add(value: string): void {
    const spelling = value.trim().toLowerCase();
    if (NUMERAL.test(spelling)) {
      const decimal = plainDecimal(spelling);
      this.numerals.set(decimal, [...(this.numerals.get(decimal) ?? []), value]);
      return;
    }
    let branch = this.root;
    for (let at = 0; at < Math.min(spelling.length, PREFIX_LENGTH); at += 1) {
      const next = branch.next.get(spelling.charCodeAt(at)) ?? newBranch();
      branch.next.set(spelling.charCodeAt(at), next);
      branch = next;
    }
    branch.ends.push({ value, spelling });
  }

  private collectAt(text: string, start: number, wanted: ReadonlySet<Value>, found: Set<Value>): void {
    let branch = this.root.next.get(text.charCodeAt(start));
    for (let at = start + 1; branch; at += 1) {
      this.effort += 1 + branch.ends.length;
      for (const { value, spelling } of branch.ends) {
        if (!wanted.has(value) || found.has(value)) continue;
        this.effort += EFFORT_OF_A_MATCH + spelling.length;
        if (text.startsWith(spelling, start) && standsAlone(text, start, start + spelling.length)) found.add(value);
      }
      branch = branch.next.get(text.charCodeAt(at));
    }
  }
}
