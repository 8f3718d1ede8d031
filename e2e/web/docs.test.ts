import { Validator } from '@seriousme/openapi-schema-validator';
import { describe, expect, inject, it } from 'vitest';
import { apiAt } from '../support/api.js';
import { ROOT, tokenFor } from '../support/server-process.js';
import { button, tabsOn, textOf } from './browser.js';
import { Shop } from './shop.js';

const shop = Shop.forThisFile();

describe('the API description', () => {
  it('is valid OpenAPI 3.1', async () => {
    const validator = new Validator();
    expect(await validator.validate(await apiAt(shop.url).get('/openapi.json'))).toEqual({ valid: true });
    expect(validator.version).toBe('3.1');
  });

  it('is the one in docs/openapi.json', async () => {
    const served = `${JSON.stringify(await apiAt(shop.url).get('/openapi.json'), null, 2)}\n`;
    const advice = 'docs/openapi.json is out of date. Run `npm run openapi`, and commit the result';
    await expect(served).toMatchFileSnapshot(`${ROOT}docs/openapi.json`, advice);
  });
});

describe.skipIf(!inject('chromium'))('the docs page', () => {
  const tabs = tabsOn(shop);

  it('shows the routes and tries one, within the CSP and with no request to another origin', async () => {
    const page = await tabs.open('/docs');
    await page.getByText('/v1/approvals/{id}/decisions').click();
    await expect.poll(textOf(page.locator('.opblock.is-open'))).toContain('"digest"');
    await page.getByText('/v1/approvals/{id}/decisions').click();

    await button(page, 'Authorize').click();
    await page
      .locator('.modal-ux input')
      .first()
      .fill(await tokenFor('customer-1'));
    await button(page, 'Apply credentials').first().click();
    await button(page, 'Close').first().click();
    const me = page.locator('.opblock', { has: page.locator('[data-path="/v1/me"]') });
    await me.getByText('/v1/me').click();
    await me.getByRole('button', { name: 'Try it out' }).click();
    await me.getByRole('button', { name: 'Execute' }).click();
    await expect.poll(textOf(me.locator('.live-responses-table'))).toContain('"id": "customer-1"');
  });
});
