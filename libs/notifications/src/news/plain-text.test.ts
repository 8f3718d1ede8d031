import { expect, it } from 'vitest';
import { plainTextOf } from './plain-text.js';

it.each([
  [
    'Your **$55** refund: [the receipt](https://shop.example/r).',
    'Your $55 refund: the receipt (https://shop.example/r).',
  ],
  ['# Next\n\n2. Pack `it`\n3. Post it\n\n---\n\n- Done', 'Next\n\n2. Pack it\n3. Post it\n\n• Done'],
  ['| Item | Price |\n|---|---|\n| Lamp | $5 |', 'Item · Price\nLamp · $5'],
  ['2 * 3 & <b>so</b> on: a_b_c, https://shop.example', '2 * 3 & <b>so</b> on: a_b_c, https://shop.example'],
])('reads %j', async (markdown, text) => {
  expect(await plainTextOf(markdown)).toBe(text);
});
