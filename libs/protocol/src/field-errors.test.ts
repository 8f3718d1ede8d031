import { expect, it } from 'vitest';
import { z } from 'zod';
import { fieldErrorOf } from './field-errors.js';

it.each<[z.ZodType, unknown, string]>([
  [z.number().max(500), 501, 'This must be at most 500.'],
  [z.number().positive(), 0, 'This must be more than 0.'],
  [z.int(), 1.5, 'This must be a whole number.'],
  [z.string().min(1), '', 'This must have at least 1 character.'],
  [z.array(z.string()).max(2), ['a', 'b', 'c'], 'This must have at most 2 items.'],
  [z.string(), undefined, 'This is needed.'],
  [z.enum(['card', 'cash']), 'gold', 'This must be one of these: card, cash.'],
  [z.email(), 'ana', 'This must be an email address, such as ana@example.com.'],
  [z.string().startsWith('A-'), '1', 'This must start with "A-".'],
  [z.number().max(5, 'no more than five fit in a box'), 6, 'No more than five fit in a box.'],
])('says in a plain sentence what is wrong (%#)', (schema, value, message) => {
  const { error } = z.object({ inner: z.array(schema) }).safeParse({ inner: [value] });
  expect(error?.issues.map(fieldErrorOf)).toEqual([{ field: 'inner.0', message }]);
});
