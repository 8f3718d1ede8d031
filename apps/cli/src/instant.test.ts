import { expect, it } from 'vitest';
import { instantOf } from './instant.js';

const from = (typed: string) => instantOf('--from', typed, Date.UTC(2026, 11, 26, 8));

it.each([
  ['2d', '2026-12-24T08:00'],
  ['2 days ago', '2026-12-24T08:00'],
  ['1.5h', '2026-12-26T06:30'],
  ['-30min', '2026-12-26T07:30'],
  ['now', '2026-12-26T08:00'],
  ['2026-12-26 09:00+01', '2026-12-26T08:00'],
])('takes --from %s', (typed, minute) => {
  expect(from(typed)).toBe(`${minute}:00.000Z`);
});

it.each([
  ['2026-12-26 08:00', /^--from must have a time zone, such as 2026-03-31T14:30Z/],
  ['2 months', /^--from must be a date such as .* or 2d\.$/],
  ['', /^--from must be a date/],
])('shows the form for --from "%s"', (typed, message) => {
  expect(() => from(typed)).toThrow(message);
});
