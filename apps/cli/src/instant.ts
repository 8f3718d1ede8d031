import { readInstant } from '@app/protocol';
import { durationOf } from './duration.js';
import { Mistake } from './mistake.js';

const AGO = /^-?(\d+(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?: ago)?$/;

/** A flag's time, which may also be `now` or a duration before it. */
export function instantOf(flag: string, typed: string | undefined, now = Date.now()): string | undefined {
  if (typed === undefined) return undefined;
  const text = typed.trim();
  if (text === 'now') return new Date(now).toISOString();
  const [, count, unit] = AGO.exec(text) ?? [];
  if (unit) return new Date(now - durationOf(flag, `${count}${unit.charAt(0)}`)).toISOString();
  const read = readInstant(text);
  if ('problem' in read)
    throw new Mistake(`${flag} ${read.problem}. It may also be a while ago, such as 30m, 4h or 2d.`);
  return read.instant;
}
