const DIGIT = /\p{Nd}/u;
const OTHER_DIGIT = /(?![0-9\u{10000}-\u{10ffff}])\p{Nd}/gu;

/** Writes the digits of any living script as 0 to 9. Every character keeps its place. */
export function withAsciiDigits(text: string): string {
  return text.replace(OTHER_DIGIT, (digit) => {
    const code = digit.charCodeAt(0);
    const column = code % 16;
    // A script's zero is first in its row of Unicode's charts, or else seventh.
    return String(DIGIT.test(String.fromCharCode(code - column)) ? column : column - 6);
  });
}

/** As a pattern, a character of a script that puts no space between a word and what follows it. */
export const UNSPACED_SCRIPT = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]`;
