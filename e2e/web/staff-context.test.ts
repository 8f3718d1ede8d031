import { buffer } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import { describe, expect, inject, it } from 'vitest';
import { apiAt } from '../support/api.js';
import { calls, says, streams } from '../support/fake-model.js';
import { PDF, png } from '../support/sample-files.js';
import { tokenFor } from '../support/server-process.js';
import { chatChunk } from '../support/wires/chat.js';
import { button, card, inspect, log, tabsOn, textOf } from './browser.js';
import { Shop } from './shop.js';

describe.skipIf(!inject('chromium'))('what staff see of files, entries and the back end', () => {
  const shop = Shop.forThisFile({ config: 'back-end.config.ts' });
  const tabs = tabsOn(shop);
  const region = (page: Page, name: string) => page.getByRole('region', { name });

  async function upload(sessionId: string, name: string, bytes: Buffer): Promise<string> {
    const response = await fetch(`${shop.url}/v1/sessions/${sessionId}/files?name=${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${await tokenFor('Customer 1')}`, 'content-type': 'application/octet-stream' },
      body: new Uint8Array(bytes),
    });
    expect(response.status).toBe(201);
    return ((await response.json()) as { id: string }).id;
  }

  it('shows a reviewer the photo, the invoice and where the chat was opened, beside the card', async () => {
    const customer = await shop.as('Customer 1');
    const { id } = await customer.post('/v1/sessions', { entry: 'outlet', input: { order: '<b>A-1</b>' } });
    const fileIds = [await upload(id, 'scratch.png', png())];
    shop.model.will(calls('replace', { order: 'A-1' }));
    await customer.post(`/v1/sessions/${id}/messages`, { fileIds });
    const desk = await tabs.console('Reviewer 1');
    await desk.getByRole('link', { name: /Replace/ }).click();

    for (const place of [region(desk, 'Files from the customer'), log(desk)]) {
      const photo = place.getByRole('button', { name: /scratch\.png/ }).locator('img');
      await expect.poll(() => photo.evaluate((image) => image.naturalWidth)).toBe(1);
    }
    await expect
      .poll(textOf(region(desk, 'Where it was opened')))
      .toBe('Opened at the entry outlet The client’s claim, which may not be true: Order <b>A-1</b>');
    await inspect(desk, 'card-files');

    shop.model.will(says('Thank you.'));
    await customer.post(`/v1/sessions/${id}/messages`, {
      text: 'The invoice',
      fileIds: [await upload(id, 'invoice.pdf', PDF)],
    });
    await log(desk).getByText('Thank you.').waitFor();
    const invoice = card(desk).getByRole('button', { name: /invoice\.pdf/ });
    const [download] = await Promise.all([desk.waitForEvent('download'), invoice.click()]);
    expect(await buffer(await download.createReadStream())).toEqual(PDF);

    await desk.getByRole('link', { name: 'Overview' }).click();
    await region(desk, 'Agents').getByText('Triage (default entry)').waitFor();
    await region(desk, 'Agents').getByText('Outlet desk (entry: outlet)').waitFor();
  });

  it('makes a key for the back end, and follows its signal and its deferred call to a cited answer', async () => {
    const desk = await tabs.console('Admin 1', '/settings/keys', ['admin', 'operator', 'reviewer']);
    await desk.getByLabel('Label').fill('Warehouse');
    await button(desk, 'service').click();
    await button(desk, 'Make a key').click();
    const backEnd = apiAt(shop.url, await desk.locator('.secret').innerText());
    const { id } = await backEnd.post('/v1/sessions', { for: { id: 'Customer 2' } });
    shop.model.will(calls('pay_out', { order: 'B-7' }));
    await backEnd.post(`/v1/sessions/${id}/signals`, { name: 'parcel.lost', data: { order: 'B-7' } });

    await desk.getByRole('link', { name: /^Queue/ }).click();
    await desk.getByRole('link', { name: /Pay out/ }).click();
    await button(desk, 'A signal from the back end').click();
    await expect.poll(textOf(log(desk))).toMatch(/^Signal parcel\.lost from .* Data Order B-7/);
    await button(desk, 'Approve').click();
    await desk.getByRole('link', { name: 'Sessions', exact: true }).click();
    await desk.getByRole('link', { name: /Customer 2/ }).click();
    await log(desk)
      .getByText(/Waiting for its result until \w+ \d+, \d+:\d+/)
      .click();
    const callId = await log(desk)
      .getByText(/^call_/)
      .innerText();
    await inspect(desk, 'session-deferred');
    await log(desk).getByRole('link', { name: 'Card for a call' }).click();
    await expect.poll(textOf(card(desk))).toContain('The call: Started, and waiting for its result');
    await desk.getByRole('link', { name: 'Open the session' }).click();

    shop.model.will(says('The bank is slow.'));
    await backEnd.post(`/v1/sessions/${id}/signals`, { name: 'bank.slow' });
    await log(desk).getByText('The bank is slow.').waitFor();
    const citations = ['https://shop.example/lost-parcels'];
    shop.model.will(streams({ ...chatChunk({ content: 'It is paid.' }, 'stop'), citations }));
    await backEnd.post(`/v1/calls/${callId}/result`, { output: { receipt: 'R-9', fee: 2 } });
    await expect
      .poll(textOf(log(desk)))
      .toMatch(/pay_out Ran Shown to the customer Receipt R-9 Signal bank\.slow .* It is paid\. shop\.example$/);
    await inspect(desk, 'session-sources');

    await button(desk, 'Timeline').click();
    const timeline = region(desk, 'Timeline');
    await expect
      .poll(textOf(timeline))
      .toMatch(/^Signal parcel\.lost .*Run 1 .*Signal bank\.slow .*Run 2 .*citing 1 source/);
    await timeline.getByText('Run 1', { exact: true }).click();
    await timeline.getByText('Tool pay_out').click();
    await expect
      .poll(textOf(timeline))
      .toMatch(/Fee 2 Shown to the customer Receipt R-9 pay_out began to wait for its result, until /);
  });
});
