import { asText, printNote } from './print.js';

/** Something that the person at the terminal can put right. Its message is one line that names the cause and the fix. */
export class Mistake extends Error {
  override readonly name = 'Mistake';
}

/** A config's mistakes come as a list, with a line for each. */
export function printMistake({ message }: Error): void {
  const [first = '', ...listed] = message.split('\n- ');
  printNote(first);
  for (const line of listed) console.error(`  - ${asText(line)}`);
}

/** By name, since importing the other classes would load the server's modules. */
export function isMistake(error: unknown): error is Error {
  return error instanceof Error && ['Mistake', 'ConfigError', 'StoreError', 'DatabaseUnavailable'].includes(error.name);
}
