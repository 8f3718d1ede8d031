import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { calls, handsTo } from '../../support/fake-model.js';
import { ROOT } from '../../support/server-process.js';
import { button, card, log, tabsOn, textOf, write } from '../browser.js';
import { refunds, Shop } from '../shop.js';

const HEIGHT = 820;
const shop = Shop.forThisFile();
const tabs = tabsOn(shop);

async function framed(page: Page, width: number): Promise<string> {
  await page.setViewportSize({ width, height: HEIGHT });
  const picture = (await page.screenshot()).toString('base64');
  return `<img src="data:image/png;base64,${picture}" style="border: 1px solid #c2c3c4; border-radius: 12px">`;
}

it('pictures the chat beside the card', async () => {
  await shop.raiseCard('Customer 2', 'Please cancel order B-2210 and refund $1200.', refunds('B-2210', 1200));
  await shop.raiseCard('Customer 3', 'Send the legs again', calls('reship', { items: [{ sku: 'legs', count: 4 }] }));
  const [chat, desk] = [await tabs.chat('Customer 1'), await tabs.console('Reviewer 1', '', ['reviewer', 'finance'])];
  shop.model.will(
    handsTo('Billing'),
    { ...calls('lookup_order', { order: 'A-1042' }), text: 'I am sorry about that. Let me look at the order.' },
    refunds('A-1042', 40, { memo: 'Goodwill' }),
  );
  await write(chat, 'My desk arrived scratched. Please refund $40 on order A-1042.');
  await button(chat, 'Withdraw').waitFor();
  await desk.getByRole('link', { name: /A-1042/ }).click();
  await button(desk, 'Result of lookup_order').click();
  await expect.poll(textOf(log(desk))).toContain('Standing desk');
  await card(desk).getByRole('heading', { level: 1 }).hover();

  const pictures = [await framed(chat, 380), await framed(desk, 1366)];
  await desk.goto('about:blank');
  await desk.setContent(`<main style="display: flex; gap: 20px; width: max-content">${pictures.join('')}</main>`);
  await desk.getByRole('main').screenshot({ path: `${ROOT}docs/images/chat-and-card.png`, omitBackground: true });
});
