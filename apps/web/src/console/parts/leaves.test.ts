import { expect, it } from 'vitest';
import { changesBetween, leavesOf } from './leaves.js';

it('lists every value of the arguments, even one that has no source', () => {
  expect(leavesOf({ line_items: [{ sku: 'A' }], force: false, tags: [], note: null })).toEqual([
    { path: 'line_items.0.sku', label: 'Line items › 1 › Sku', value: 'A' },
    { path: 'force', label: 'Force', value: false },
    { path: 'tags', label: 'Tags', value: [] },
    { path: 'note', label: 'Note', value: null },
  ]);
  expect(leavesOf({})).toEqual([]);
});

it('finds what was changed, removed and added', () => {
  expect(changesBetween({ same: [], amount: 40, gone: 'x' }, { same: [], amount: '40', added: true })).toMatchObject([
    { path: 'amount', before: 40, value: '40' },
    { path: 'gone', before: 'x', value: undefined },
    { path: 'added', before: undefined, value: true },
  ]);
});
