import { expect, it } from 'vitest';
import { kappaOf } from '../judges/agreement.js';
import { passK } from './pass-k.js';

it("the interval is Wilson's, over cases", () => {
  const trial = (status: 'passed' | 'failed') => ({ status, problems: [], usage: { tokens: 0, cost: 0 } });
  const cases = Array.from({ length: 10 }, (_, index) => ({
    id: `${index}`,
    trials: [trial(index < 8 ? 'passed' : 'failed')],
  }));
  expect(passK(cases)).toEqual([{ k: 1, value: 0.8, low: expect.closeTo(0.49, 2), high: expect.closeTo(0.943, 2) }]);
});

it.each([
  [[20, 5, 10, 15], 0.4],
  [[9, 0, 1, 0], 0],
  [[0, 5, 5, 0], -1],
  [[5, 5, 0, 0], null],
])('the matrix %j has a kappa of %s', ([a = 0, b = 0, c = 0, d = 0], kappa) => {
  const found = kappaOf({ approved: { passed: a, failed: b }, rejected: { passed: c, failed: d } });
  expect(found === null ? null : Number(found.toFixed(6))).toBe(kappa);
});
