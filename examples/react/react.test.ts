import { build } from 'vite';
import { describe, expect, inject, it } from 'vitest';
import { calls, says } from '../../e2e/support/fake-model.js';
import { ROOT, tokenFor } from '../../e2e/support/server-process.js';
import { button, textOf, write } from '../../e2e/web/browser.js';
import { storeForThisFile } from '../../e2e/web/store.js';

describe.skipIf(!inject('chromium'))("a builder's own front end", () => {
  const { shop, tabs, hostUrl } = storeForThisFile();

  it('takes a refund and a confirmation with the built hooks', async () => {
    const [{ output }] = await build({
      configFile: false,
      root: ROOT,
      logLevel: 'error',
      define: { 'process.env.NODE_ENV': '"production"' },
      oxc: { jsx: { runtime: 'automatic', development: false } },
      resolve: { conditions: ['module', 'browser', 'production'] },
      build: {
        write: false,
        minify: false,
        lib: { entry: 'examples/react/main.tsx', name: 'Example', formats: ['iife'] },
      },
    });
    const page = await tabs.open(new URL('/blank', hostUrl()).href);
    await page.addScriptTag({ content: output[0].code });
    const tokens = { customer: await tokenFor('Customer 1'), reviewer: await tokenFor('Reviewer 1', ['reviewer']) };
    await page.evaluate(`Example.show(${JSON.stringify(shop.url)}, ${JSON.stringify(tokens)})`);

    shop.model.will(
      calls('refund', { order: 'A-1', amount: 9 }),
      calls('set_address', { order: 'A-1' }),
      says('Done.'),
    );
    await write(page, 'Refund it', 'Message');
    await button(page, 'Approve').click();
    await button(page, 'Confirm').click();
    await expect
      .poll(textOf(page.getByRole('main')))
      .toBe('Refund it Refund of $9 on order A-1: approved Your request: approved Done.');
    const { items } = await (await shop.as('Customer 1')).get('/v1/sessions');
    expect(items).toMatchObject([{ input: { order: 'A-1042' } }]);
  });
});
