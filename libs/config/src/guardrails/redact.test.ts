import { expect, it } from 'vitest';
import type { GuardrailInput } from '../guardrail.js';
import { redact } from './redact.js';

async function redacted(text: string, guardrail = redact()) {
  const verdict = await guardrail.check({ text } as GuardrailInput);
  return verdict.action === 'rewrite' ? verdict.text : text;
}

it.each([
  ['Pay with 4242-4242-4242-4242.', 'Pay with [card].'],
  ['Amex 3782 822463 10005', 'Amex [card]'],
  ['Write to zoë+shop@mail.example.', 'Write to [email].'],
  ['Call +1 (202) 555-0143 or 202-555-0143', 'Call [phone] or [phone]'],
  [`My key is sk-${'x'.repeat(24)}`, 'My key is [secret]'],
  ['{"to":"a\\u0040b.example","card":4242424242424242,"n":7}', '{"to":"[email]","card":"[card]","n":7}'],
])('rewrites %s', async (text, expected) => {
  expect(await redacted(text)).toBe(expected);
});

it.each(['Order 1234567890 of 2026-01-15 cost $1,200.50', 'Not a card: 4242 4242 4242 4241', 'Version 10.2.300'])(
  'leaves %s',
  async (text) => {
    expect(await redacted(text)).toBe(text);
  },
);

it('redacts only the kinds that are asked for', async () => {
  expect(await redacted('a@b.example 4242424242424242', redact(['card']))).toBe('a@b.example [card]');
  expect(() => redact(['cards' as never])).toThrow('"cards"');
});

it('redacts emails that touch each other, and one with no space before it', async () => {
  expect(await redacted(`a@b.example+c@d.example ${'字'.repeat(70)}@e.example`)).toBe(
    `[email][email] ${'字'.repeat(6)}[email]`,
  );
});

it('redacts JSON that holds a file with millions of lines', async () => {
  const text = JSON.stringify({ file: '\n'.repeat(6_000_000), to: 'a@b.example' });
  expect((await redacted(text)).slice(-15)).toBe('"to":"[email]"}');
});
