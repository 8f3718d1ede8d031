import type { Usage } from '@app/protocol';

/** Stored text can hold escape sequences, line breaks and direction marks, which a terminal would obey, and characters that it would not show. */
const OBEYED = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** One line that a terminal can only show. */
export function asText(text: string): string {
  return text.replace(OBEYED, (character) =>
    character === '\n' ? '\\n' : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

export function printLine(line = ''): void {
  console.log(asText(line));
}

/** On standard error, so that it stays out of a pipe. */
export function printNote(line: string): void {
  console.error(`countersign: ${asText(line)}`);
}

/** One line, which parses back to the same value. `JSON.stringify` alone escapes only the controls below U+0020. */
export function printJson(value: unknown): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify(value).replace(OBEYED, (character) => character.split('').map(escape).join('')));
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function shorten(text: string, length: number): string {
  const characters = Array.from(text);
  return characters.length > length ? `${characters.slice(0, length).join('')}…` : text;
}

/** To the second, in UTC. */
export function timeOf(instant: string | null | undefined): string | undefined {
  return instant?.replace(/\.\d+Z$/, 'Z');
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function spent({ tokens, cost, unpricedTokens = 0 }: Usage, currency: string): string {
  const used = `It used ${count(tokens, 'token')}${cost > 0 ? `, at a cost of ${cost.toFixed(4)} ${currency}` : ''}.`;
  if (unpricedTokens === 0) return used;
  return `${used} No price is set for ${unpricedTokens < tokens ? `${unpricedTokens} of them` : 'them'}.`;
}

export function customerOf({ userId, userName = userId }: { userId: string; userName?: string }): string {
  return userName === userId ? userId : `${userName} (${userId})`;
}
