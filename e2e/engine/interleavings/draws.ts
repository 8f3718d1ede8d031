import fc from 'fast-check';
import { all, calls, handsTo, says } from '../../support/fake-model.js';
import { looksUp, refunds } from '../shop.js';
import { NEEDS_CONSENT } from './conditions.js';

/** The tool throws for these. */
export const FAILING = [70, 3000];

const amounts = fc.constantFrom(3, 3, NEEDS_CONSENT, 40, 2000, ...FAILING, 50_000);
const oneCall = fc.oneof(
  { weight: 6, arbitrary: amounts.map((amount) => refunds(amount)) },
  fc.constantFrom(
    looksUp(),
    handsTo('Billing'),
    handsTo('Accounts'),
    calls('withdraw_request', { call: 'same' }),
    refunds(40, 'same'),
  ),
  { weight: 2, arbitrary: fc.constant(calls('helper', { input: 'Help' })) },
  { weight: 2, arbitrary: fc.constantFrom(handsTo('Flow'), handsTo('Gated'), calls('inner', { input: 'Go' })) },
);

/** Null is a model call that fails. */
export const reply = fc.oneof(fc.constant(says('Fine.')), fc.constant(null), {
  weight: 5,
  arbitrary: fc.array(oneCall, { minLength: 1, maxLength: 3 }).map((some) => all(...some)),
});

const OFTEN = ['message', 'message', 'approve', 'approve', 'approve', 'approve', 'approve', 'edit'] as const;
const RARELY = ['reject', 'withdraw', 'expire', 'takeover', 'release', 'release', 'stop', 'cancel', 'restart'] as const;
const CHANGES = ['facts', 'preview', 'policy', 'policy', 'rename', 'hold', 'disable'] as const;

export const action = fc.record({
  kind: fc.constantFrom(...OFTEN, ...OFTEN, ...RARELY, ...CHANGES),
  /** The first is a mere reviewer, and the others are in finance. */
  by: fc.constantFrom(0, 1, 2, 1, 2),
  pick: fc.nat(5),
  amount: amounts,
  /** Otherwise the next action races the worker. */
  waits: fc.boolean(),
});
export type Action = typeof action extends fc.Arbitrary<infer Value> ? Value : never;
