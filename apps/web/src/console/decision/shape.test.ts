import { expect, it } from 'vitest';
import { z } from 'zod';
import { blankOf, shapeOf } from './shape.js';

it.each([
  [z.string().describe('Why'), { kind: 'text', description: 'Why', isNullable: false }],
  [z.int().min(1).max(5).nullable(), { kind: 'number', isWhole: true, min: 1, max: 5, isNullable: true }],
  [z.enum(['card', 'credit']).nullable(), { kind: 'choice', options: ['card', 'credit'], isNullable: true }],
  [z.boolean(), { kind: 'choice', options: [true, false] }],
  [z.array(z.string()), { kind: 'list' }],
  [z.union([z.string(), z.number()]), { kind: 'json' }],
  [z.record(z.string(), z.number()), { kind: 'json' }],
])('picks a field for schema %#', (schema, shape) => {
  expect(shapeOf(z.toJSONSchema(schema))).toMatchObject(shape);
});

it('reads null in a list of types', () => {
  expect(shapeOf({ type: ['string', 'null'] })).toMatchObject({ kind: 'text', isNullable: true });
});

it('starts a new item with its required fields alone', () => {
  const item = z.object({ sku: z.string(), count: z.number(), note: z.string().optional() });
  expect(blankOf(shapeOf(z.toJSONSchema(item)))).toEqual({ sku: '', count: 0 });
});
