/** Stored text can hold escape sequences and direction marks, which a terminal would obey. */
export function printLine(line = ''): void {
  console.log(line.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`));
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
