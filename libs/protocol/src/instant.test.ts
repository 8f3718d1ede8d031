import { expect, it } from 'vitest';
import { instantSchema } from './instant.js';
import { parseInput } from './refusal.js';
import { ROUTES } from './routes/table.js';

it.each([
  '2026-12-26T08:00Z',
  '2026-12-26T08Z',
  '2026-12-26T08:00:00.000000000000000000000000000000001Z',
  '2026-12-26T09:00+01:00',
  '2026-12-26T09:00:00+0100',
  '2026-12-26T03:00−05',
  '2026-12-26T09:00:00 01:00',
  '20261226T080000Z',
  '2026-W52-6T08:00Z',
  '2026-360T08:00Z',
  '2026-12-25T24:00-08:00',
  '2026-12-26T08,5+00:30',
  '2026-12-26T09:00+01:00[Europe/Paris]',
  '2026-12-26 09:00:00 +0100',
  '2026-12-26 09:00 GMT+01:00',
  ' 2026-12-26 08:00 UTC\n',
  '2026-12-26t08:00z',
])('reads %j', (typed) => {
  expect(instantSchema.parse(typed)).toBe('2026-12-26T08:00:00.000Z');
});

it.each([
  ['2026-12-26', '2026-12-26T00:00:00.000Z'],
  ['2026-12', '2026-12-01T00:00:00.000Z'],
  ['2026-12-26T08:00:01.0579Z', '2026-12-26T08:00:01.057Z'],
])('reads %s as %s', (typed, instant) => {
  expect(instantSchema.parse(typed)).toBe(instant);
});

it.each([
  ['2026-12-26 08:00', 'must have a time zone, such as 2026-03-31T14:30Z'],
  ['2026-12-26T08:00:00', 'must have a time zone'],
  ['2026-02-30', 'must be a day and a time that exist'],
  ['2026-12-26T25:00Z', 'must be a day and a time that exist'],
  ['0001-01-01', 'must be in the years 1000 to 9999'],
  ['9999-12-31T23:00-05:00', 'must be in the years 1000 to 9999'],
  ...['2d', '12/26/2026', '08:00Z', '1798272000', '2026-12-26 08:00 CST', ''].map((typed) => [
    typed,
    'must be a date such as 2026-03-31, or a time with its zone',
  ]),
])('refuses "%s": it %s', (typed, message) => {
  expect(() => parseInput(instantSchema, typed)).toThrow(message);
});

it('is what every route reads its `from` and `to` with', () => {
  const read = Object.values(ROUTES).flatMap(({ query }) =>
    ['from', 'to'].flatMap((key) => query?.shape[key]?.parse('2026-12-26T09:00+01') ?? []),
  );
  expect(new Set(read)).toEqual(new Set(['2026-12-26T08:00:00.000Z']));
});
