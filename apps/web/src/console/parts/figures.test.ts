import { expect, it } from 'vitest';
import { asDuration } from './figures.js';

it('gives a duration in its two largest units', () => {
  const seconds = [null, 0.042, 2.54, 59.9, 60, 14_399, 90_000];
  expect(seconds.map((one) => asDuration(one).replaceAll('\u00a0', ' '))).toEqual([
    '–',
    '42 ms',
    '2.5 s',
    '59 s',
    '1 min',
    '3 h 59 min',
    '1 d 1 h',
  ]);
});
