import { isUnheld } from '@app/protocol';

export type Value = string | number;

/** A letter or digit of a script that puts spaces between words, or an underscore. */
const WORD = String.raw`(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}_])`;
const ENDS_IN_WORD = new RegExp(`${WORD}[-.@]?$`, 'u');
const STARTS_IN_WORD = new RegExp(`^[-.@]?${WORD}`, 'u');
/** The repeats are bounded past any number that can be held, since millions of digits would overflow the stack. */
const NUMBER = new RegExp(
  String.raw`(?=[-\d])(?<!${WORD}[-.]?)-?\d{1,400}(?:,\d{3}){0,120}(?:\.\d{1,400})?(?![-.]?${WORD})`,
  'gu',
);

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

function standsAlone(text: string, start: number, end: number): boolean {
  return (
    !ENDS_IN_WORD.test(text.slice(Math.max(0, start - 3), start)) && !STARTS_IN_WORD.test(text.slice(end, end + 3))
  );
}

/** Looks for many values at once: a text is read once for the numbers, and once, along a trie, for the strings. */
export class ValueFinder {
  private readonly root = newBranch();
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
    const kinds = new Set([...wanted].map((value) => typeof value));
    if (kinds.has('number')) {
      for (const [written] of text.matchAll(NUMBER)) {
        const digits = written.replaceAll(',', '');
        if (wanted.has(Number(digits)) && !isUnheld(digits)) found.add(Number(digits));
      }
    }
    if (!kinds.has('string')) return found;
    for (let start = 0; start < text.length; start += 1) {
      this.collectAt(text, start, wanted, found);
      if (this.effort > MAX_EFFORT) return undefined;
    }
    return found;
  }

  private add(value: string): void {
    const spelling = value.trim().toLowerCase();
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
