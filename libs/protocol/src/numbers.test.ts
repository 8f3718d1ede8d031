import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isUnheld, parseExact, parseMarked, roundingIn } from './numbers.js';

const UNHELD = '7300000000000000123 9007199254740993 -0.10000000000000001 9223372036854775808 1e400 -1E+400 1e-400';
const HELD = '0 -0 0e999 12.50 1.000000000000000000 9007199254740992 10000000000000000000000 6.02E23 5e-324';

it.each(UNHELD.split(' '))('%s keeps its digits, and is found where it stands', (digits) => {
  const json = `{"note":"a \\" ${digits}","__proto__":{"ids":[1,${digits}]}}`;
  expect(JSON.stringify(parseExact(json))).toBe(json.replace(`,${digits}`, `,"${digits}"`));
  expect(roundingIn(parseMarked(json))).toMatchObject({ path: ['__proto__', 'ids', '1'] });
});

it.each(HELD.split(' '))('%s is a number like any other', (digits) => {
  expect(parseMarked(`[${digits}]`)).toEqual([Number(digits)]);
});

it('reads back whatever JavaScript wrote', () => {
  const values = fc.oneof(fc.jsonValue(), fc.double());
  fc.assert(
    fc.property(values, (value) => {
      const json = JSON.stringify(value);
      expect(parseExact(json)).toEqual(JSON.parse(json));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('takes no text for JSON that is not', () => {
  expect(() => parseExact('{7300000000000000123:1}')).toThrow(SyntaxError);
});

it('judges a number of a million digits', () => {
  expect([isUnheld(`1.${'0'.repeat(1e6)}1`), isUnheld(`1.${'0'.repeat(1e6)}`)]).toEqual([true, false]);
});

it('keeps a long number that comes after a string with millions of escapes', () => {
  const json = `[${JSON.stringify('\n'.repeat(6_000_000))},7300000000000000123]`;
  expect((parseExact(json) as string[])[1]).toBe('7300000000000000123');
});
