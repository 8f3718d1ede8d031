import type { Page } from 'playwright-core';
import { describe, expect, inject, it } from 'vitest';
import { apiAt } from '../support/api.js';
import { calls, says, streams } from '../support/fake-model.js';
import { HEIC, PDF, png } from '../support/sample-files.js';
import { chatChunk } from '../support/wires/chat.js';
import { button, inspect, log, textOf, write } from './browser.js';
import { slowAnswer } from './shop.js';
import { box, storeForThisFile } from './store.js';

const pick = (chat: Page, ...files: [name: string, mimeType: string, buffer: Buffer][]) =>
  chat.locator('input[type=file]').setInputFiles(files.map(([name, mimeType, buffer]) => ({ name, mimeType, buffer })));

/** Pastes or drops a grainy picture of this width. From 800 pixels on it is over the limit, as a phone's photo would be. */
const handOver = (chat: Page, how: 'paste' | 'drop', name: string, width: number) =>
  box(chat).evaluate(
    async (target, given) => {
      const canvas = new OffscreenCanvas(given.width, given.width * 0.75);
      const picture = new ImageData(canvas.width, canvas.height);
      for (let at = 0; at < picture.data.length; at += 1)
        picture.data[at] = [150 + (at / picture.data.length) * 60, 110, 70, 999][at % 4] + Math.random() * 12;
      canvas.getContext('2d').putImageData(picture, 0, 0);
      const files = new DataTransfer();
      files.items.add(new File([await canvas.convertToBlob()], given.name, { type: 'image/png' }));
      const init = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
      target.dispatchEvent(given.how === 'paste' ? new ClipboardEvent('paste', init) : new DragEvent('drop', init));
    },
    { how, name, width },
  );

const citing = (content: string, url: string, title: string) => {
  const annotations = [{ type: 'url_citation', url_citation: { url, title, start_index: 0, end_index: 1 } }];
  return streams(chatChunk({ role: 'assistant', content, annotations }), chatChunk({}, 'stop'));
};

describe.skipIf(!inject('chromium'))('the chat of a shop with more than text', () => {
  const { shop, tabs, storedOf } = storeForThisFile();

  it('sends files that were picked, pasted and dropped, across a reload, and shrinks a large photo', async () => {
    const chat = await tabs.chat('Customer 1');
    await box(chat).waitFor();
    await pick(chat, ['receipt.pdf', 'application/pdf', PDF]);
    await handOver(chat, 'paste', 'scratch.png', 120);
    await handOver(chat, 'drop', 'desk.png', 800);
    await chat.getByRole('img', { name: 'desk.jpg' }).waitFor();
    await inspect(chat, 'chat-attached');
    await chat.route('**/files?*', (route) => route.abort());
    await button(chat, 'Send').click();
    await chat.getByRole('progressbar', { name: 'Uploading desk.jpg' }).waitFor();
    await chat.reload();
    await log(chat).getByRole('img', { name: 'scratch.png' }).waitFor();
    await chat.unroute('**/files?*');

    await log(chat).getByText('Noted.').waitFor();
    expect(shop.model.lastSeen).toMatch(/application\/pdf.*image\/png.*image\/jpeg/);
    await chat.getByTitle('View desk.jpg').click();
    const large = chat.getByRole('dialog').getByRole('img', { name: 'desk.jpg' });
    await expect.poll(() => large.evaluate((image) => image.naturalWidth)).toBe(800);
    await chat.keyboard.press('Escape');
    await inspect(chat, 'chat-files');
    const [download] = await Promise.all([
      chat.waitForEvent('download'),
      chat.getByTitle('Download receipt.pdf').click(),
    ]);
    expect(download.suggestedFilename()).toBe('receipt.pdf');
    expect(await storedOf('Customer 1')).toMatchObject([{ texts: [''] }]);
  });

  it('sends with the photo when Enter comes while that is being prepared', async () => {
    const chat = await tabs.chat('Customer 9');
    await box(chat).fill('Look');
    await chat.evaluate(`{ const read = createImageBitmap, held = new Promise((go) => (window.go = go));
      window.createImageBitmap = (...given) => held.then(() => read(...given)); 0 }`);
    await handOver(chat, 'drop', 'desk.png', 800);
    await chat.getByText('Preparing the photo').waitFor();
    await box(chat).press('Enter');
    await chat.evaluate('go()');
    await chat.getByTitle('View desk.jpg').waitFor();
    expect(await storedOf('Customer 9')).toMatchObject([{ texts: ['Look'] }]);
  });

  it('says in plain words which files it takes, before any upload and when the server knows better', async () => {
    const chat = await tabs.chat('Customer 2');
    const limits = 'You can send PNG, JPEG, or PDF, up to 300 kB each.';
    const alert = textOf(chat.getByRole('alert'));
    expect(await button(chat, 'Attach a file').getAttribute('title')).toBe(limits);
    await pick(chat, ['IMG_1.heic', 'image/heic', HEIC], ['big.pdf', 'application/pdf', Buffer.alloc(400_000)]);
    await expect.poll(alert).toBe(`IMG_1.heic is not a type that we can take. big.pdf is too large. ${limits}`);
    await pick(chat, ...['a', 'b', 'c', 'd'].map((name) => [`${name}.png`, 'image/png', png()]));
    await expect.poll(alert).toBe('A message can have up to 3 files.');
    for (const name of ['a', 'b', 'c']) await button(chat, `Remove ${name}.png`).click();
    expect(await storedOf('Customer 2')).toEqual([]);

    await pick(chat, ['renamed.png', 'image/png', HEIC]);
    await write(chat, 'Look');
    await expect.poll(alert).toContain(`Not sent A file is not of a type that we can take. ${limits}`);
    await button(chat, 'Edit').click();
    await button(chat, 'Remove renamed.png').click();
    await button(chat, 'Send').click();
    await expect.poll(textOf(log(chat))).toBe('Look Shop assistant Noted.');
  });

  it("shows part of a result, a wait for a slow tool and an answer's sources, by the builder's names", async () => {
    const chat = await tabs.chat('Customer 3');
    await button(chat, 'Where is my order?').waitFor();
    await chat.locator('span.logo').waitFor();
    await inspect(chat, 'chat-welcome');
    shop.model.will(calls('lookup_order', { order: 'A-1' }), calls('check_identity', { order: 'A-1' }));
    await button(chat, 'Where is my order?').click();
    await expect
      .poll(textOf(log(chat)))
      .toMatch(/^Where is my order\? Your order .*Waiting for a result Identity check This can take a while/);
    for (const row of ['Product Standing desk', 'Total $420.00', 'Delivered Yes'])
      expect(await textOf(chat.locator('.shown'))()).toContain(row);
    await chat.getByRole('navigation').getByText('Waiting').waitFor();

    shop.model.will(citing('You can return it within 30 days.', 'https://shop.example/returns', 'Returns policy'));
    const [{ id }] = await storedOf('Customer 3');
    const { items } = await (await shop.as('Customer 3')).get(`/v1/sessions/${id}/events`);
    const { callId } = items.find(({ type }) => type === 'tool.deferred').data;
    await (await shop.as('back end', ['service'])).post(`/v1/calls/${callId}/result`, { output: 'Verified.' });
    const source = chat.getByRole('list', { name: 'Sources' }).getByRole('link');
    expect(await source.getAttribute('href')).toBe('https://shop.example/returns');
    expect(await textOf(source)()).toBe('Returns policy shop.example');
    expect(await textOf(chat.locator('body'))()).not.toMatch(/Waiting for a result|lookup.order|front_desk|0\.31/i);
    await inspect(chat, 'chat-sources');
  });

  it('keeps a comment when its thumb is pressed again, and drops word of an outage that is over', async () => {
    const chat = await tabs.chat('Customer 4');
    await write(chat, 'Hello');
    await button(chat, 'Poor answer').click();
    await write(chat, 'Too short', 'Comment');
    await chat.getByText('Thank you for your comment.').waitFor();
    await button(chat, 'Poor answer').click();
    expect(await chat.getByLabel('Comment').inputValue()).toBe('Too short');

    const answer = slowAnswer('One moment');
    shop.model.will(answer.reply);
    await write(chat, 'More');
    await log(chat).getByText('One moment').waitFor();
    expect(await chat.getByText('Thank you for your comment.').count()).toBe(1);
    await chat.context().setOffline(true);
    await button(chat, 'Stop').click();
    await chat.getByText('The server could not be reached.').waitFor();
    await chat.context().setOffline(false);
    await chat.getByRole('alert').waitFor({ state: 'hidden' });
    answer.finish();
  });

  it('speaks Arabic from right to left, errors included, and keeps the entry and the language in its address', async () => {
    const chat = await tabs.chat('Customer 5', '/?language=ar&c=gone');
    await expect
      .poll(textOf(chat.getByRole('alert')))
      .toBe('لم نعثر على ذلك. ربما تم حذفه، أو يلزم تسجيل الدخول بالطريقة التي بدأت بها.');
    shop.model.will(
      { ...calls('lookup_order', { order: 'A-1' }), text: 'سأتحقق من طلبك الآن.' },
      calls('refund', { order: 'A-1', amount: 40 }),
      says('تم.'),
    );
    await write(chat, 'وصل المكتب مخدوشًا. أريد استرداد 40 دولارًا.', 'اكتب رسالة');
    await chat.getByRole('region', { name: 'في انتظار مراجعة أحد الموظفين' }).waitFor();
    await inspect(chat, 'chat-arabic');
    await button(chat, 'سحب الطلب').click();
    await log(chat).getByText('تم.').waitFor();
    expect((await chat.getByRole('navigation').boundingBox())?.x).toBeGreaterThan(1000);

    await chat.goto(`${shop.url}/?entry=outlet&language=de-AT`);
    await write(chat, 'Hallo', 'Schreib uns');
    await chat.waitForURL(/\?entry=outlet&language=de-AT&c=/);
    expect(await chat.title()).toBe('Outlet');
  });

  it('gives each entry its look in the nearest language, with only the lines that a page lacks', async () => {
    const site = (query: string) => apiAt(shop.url).get(`/v1/site?${query}`);
    expect(await site('language=sv')).toMatchObject({ language: 'en', title: 'Shop support', font: null });
    expect((await site('')).messages).toEqual({});
    const added = await site('language=sv,pt');
    expect([added.language, added.messages]).toEqual(['pt-BR', { 'composer.label': 'Escreva uma mensagem' }]);
    expect(await site('entry=outlet&language=de')).toMatchObject({
      greeting: 'Welcome to the outlet',
      names: { agents: { front_desk: 'Shop assistant', outlet_desk: 'Outlet assistant' } },
      messages: { 'composer.label': 'Schreib uns', 'composer.send': 'Senden' },
    });
    expect((await apiAt(shop.url).request('GET', '/v1/site?entry=constructor')).status).toBe(400);
  });

  it('lets each page load from the origins of its own logos and fonts, and no others', async () => {
    const sourcesOf = async (path: string) =>
      (await fetch(shop.url + path)).headers.get('content-security-policy')?.match(/(img|font)-src[^;]+/g);
    expect(await sourcesOf('/')).toEqual([
      `img-src ${shop.site.url} https://logos.example 'self' data: blob:`,
      "font-src https://fonts.example 'self'",
    ]);
    expect(await sourcesOf('/console')).toEqual([`img-src ${shop.site.url} 'self' data: blob:`, "font-src 'self'"]);
  });
});
