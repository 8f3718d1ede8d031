import { DateTime } from 'luxon';
import { z } from 'zod';

const DATE = String.raw`\d{4}(?:-?\d\d-?\d\d|-?W\d\d-?\d|-?\d{3}|-\d\d$)`;
/** A space stands for the `+` too, since that is what a query string makes of one that was not escaped. */
const ZONE = String.raw` ?(?:Z|UTC|GMT)|(?: ?(?:UTC|GMT)?[+-]| )(?:[01]\d|2[0-3])(?::?[0-5]\d)?`;
const INSTANT = new RegExp(
  String.raw`^(${DATE})(?:[T ](\d\d(?::?\d\d){0,2})(?:[.,](\d+))?(${ZONE})?(?:\[[\w/+-]+\])?)?$`,
);

/** By the number of digits in a time, what its last two count. */
const UNIT_MS: Record<number, number> = { 2: 3_600_000, 4: 60_000, 6: 1000 };

const FORM = 'such as 2026-03-31T14:30Z or 2026-03-31T14:30+02:00';

/** Reads a date, which means its start in UTC, or a time with its zone. Gives the form of ISO 8601 that `Date` writes. */
export function readInstant(typed: string): { instant: string } | { problem: string } {
  const text = typed
    .trim()
    .toUpperCase()
    .replace(/\s+/g, ' ')
    .replace(/[‐-―−]/g, '-');
  const [, date, time, fraction = '0', offset] = INSTANT.exec(text) ?? [];
  if (!date) return { problem: `must be a date such as 2026-03-31, or a time with its zone, ${FORM}` };
  if (time && !offset) return { problem: `must have a time zone, ${FORM}` };
  const digits = offset?.replace(/[^\d:]/g, '');
  const isoOffset = digits ? `${offset?.includes('-') ? '-' : '+'}${digits}` : offset && 'Z';
  const read = DateTime.fromISO(time ? `${date}T${time}${isoOffset}` : date, { zone: 'utc' });
  if (!read.isValid) return { problem: `must be a day and a time that exist, ${FORM}` };
  const unit = UNIT_MS[time?.replaceAll(':', '').length ?? 0] ?? 0;
  const ms = read.toMillis() + Math.floor((Number(fraction.slice(0, 9).padEnd(9, '0')) * unit) / 1e9);
  if (ms < Date.UTC(1000) || ms >= Date.UTC(10_000)) return { problem: 'must be in the years 1000 to 9999' };
  return { instant: new Date(ms).toISOString() };
}

/** The API's description names the two usual formats, for generated clients. `readInstant` alone decides. */
export const instantSchema = z
  .union([z.iso.datetime({ offset: true }), z.iso.date(), z.string()], `must be one date or time, ${FORM}`)
  .check((context) => {
    const read = readInstant(context.value);
    if ('instant' in read) context.value = read.instant;
    else context.issues.push({ code: 'custom', input: context.value, message: read.problem });
  });
