import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { expect, inject, it, onTestFinished } from 'vitest';
import { apiAt } from '../../e2e/support/api.js';
import { anyDatabase, scratchFolder } from '../../e2e/support/database.js';
import { startServerProcess, tokenFor } from '../../e2e/support/server-process.js';
import { button, log, textOf, write } from '../../e2e/web/browser.js';

it.skipIf(!inject('chromium'))('useChat confirms and declines at the desk, and hears how a review ended', async () => {
  const options = { database: await anyDatabase(), env: { SHOP_DIR: await scratchFolder() } };
  const site = {
    root: import.meta.dirname,
    configFile: false,
    logLevel: 'silent',
    build: { outDir: await scratchFolder() },
  } as const;
  const [desk, browser] = await Promise.all([
    startServerProcess('examples/desk/countersign.config.ts', options),
    chromium.launch({ executablePath: inject('chromium') }),
    build(site),
  ]);
  const served = await preview({ ...site, preview: { host: '127.0.0.1', port: 0, proxy: { '/v1': desk.url } } });
  onTestFinished(async () => {
    await Promise.all([browser.close(), served.close(), desk.kill()]);
  });
  const page = await browser.newPage();
  await page.goto(`${served.resolvedUrls?.local[0]}#token=${await tokenFor('kim')}`);
  const shown = textOf(log(page));
  const say = async (text: string) => {
    await expect.poll(() => button(page, 'Send').isEnabled()).toBe(true);
    await write(page, text, 'Message');
  };

  await say('Cancel order 1002');
  await button(page, 'Decline').click();
  await expect
    .poll(shown)
    .toMatch(/Not done. Assistant: You declined the cancellation of order 1002, so nothing was changed.$/);
  await say('Send order 1002 to 5 Harbour Road');
  await button(page, 'Confirm').click();
  await expect.poll(shown).toMatch(/It ran. Assistant: Order 1002 will go to 5 Harbour Road.$/);

  await say('Refund $40 on order 1001');
  await expect.poll(textOf(page.getByRole('status'))).toBe('Waiting for a decision.');
  const reviewer = apiAt(desk.url, await tokenFor('rita', ['reviewer']));
  const [{ id, digest }] = (await reviewer.get('/v1/approvals?status=pending')).items;
  await reviewer.post(`/v1/approvals/${id}/decisions`, { decision: 'approve', digest });
  await expect.poll(shown).toMatch(/You: Refund \$40 on order 1001 Assistant: Refunded \$40 on order 1001.$/);
  await expect.poll(textOf(page.getByRole('status'))).toBe('');
});
