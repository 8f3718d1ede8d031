import { expect, it } from 'vitest';
import { scratchFolder } from '../../../e2e/support/database.js';
import { findOrder } from './account.js';
import { refund } from './changes.js';
import { Shop } from './shop.js';

const refundedAt = async (shop: Shop) => findOrder(await shop.account(), '1001')?.refunded;

it('makes a change once, however many nodes try the same call', async () => {
  const folder = await scratchFolder();
  const receipts = await Promise.all([1, 2, 3, 4].map(() => new Shop(folder, 'a').apply('call', refund('1001', 40))));
  expect(receipts).toEqual(Array(4).fill({ done: 'Refunded $40 on order 1001.' }));
  expect(await refundedAt(new Shop(folder, 'a'))).toBe(40);
});

it('loses no change and refunds no more than was paid when nodes race', async () => {
  const folder = await scratchFolder();
  const receipts = await Promise.all(
    Array.from({ length: 10 }, (_, index) => new Shop(folder, 'a').apply(`call-${index}`, refund('1001', 50.1))),
  );
  expect(receipts.filter((receipt) => 'done' in receipt)).toHaveLength(4);
  expect(await refundedAt(new Shop(folder, 'a'))).toBe(200.4);
});

it('keeps customers apart', async () => {
  const folder = await scratchFolder();
  await new Shop(folder, 'a').apply('call', refund('1001', 40));
  expect(await refundedAt(new Shop(folder, 'b/../a'))).toBe(0);
});
