import { durationSchema } from '@app/config';
import { Mistake } from './mistake.js';

/** In milliseconds. */
export function durationOf(flag: string, text: string): number {
  const parsed = durationSchema.safeParse(text);
  if (!parsed.success) throw new Mistake(`${flag} ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}
