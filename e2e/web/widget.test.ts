import { describe, expect, inject, it } from 'vitest';
import { calls, says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { button, inspect, log, PHONE, textOf, write } from './browser.js';
import { box, openWidget, storeForThisFile } from './store.js';

describe.skipIf(!inject('chromium'))('the widget', () => {
  const { shop, tabs, hostUrl, hostPage, storedOf } = storeForThisFile();
  const orderPage = (order: string) => ({ input: JSON.stringify({ order, dropped: 'by sessionInput' }) });

  it('can be closed on a phone while it loads or has failed, by Close or Esc, and focuses the box', async () => {
    const site = await tabs.open(hostUrl());
    await site.setViewportSize(PHONE);
    expect(await site.locator('iframe').count()).toBe(0);
    await site.route(`${shop.url}/?*`, () => undefined);
    await openWidget(site);
    await button(site, 'Close').click();
    await site.locator('iframe').waitFor({ state: 'hidden' });

    await site.route(`${shop.url}/?*`, (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
    await (await openWidget(site)).getByText('Bad gateway').waitFor();
    await button(site, 'Close').click();

    await site.unroute(`${shop.url}/?*`);
    await site.evaluate(`Countersign.setToken('${await tokenFor('Customer 1')}')`);
    for (const _time of ['first', 'again']) {
      await (await openWidget(site)).locator('textarea:focus').waitFor();
      await site.keyboard.press('Escape');
      await site.locator('.launcher:focus[aria-expanded=false]').waitFor();
    }
  });

  it("loads again by itself after a failure, and keeps each order's first message on its own page", async () => {
    const site = await hostPage('Customer 9', orderPage('A-1'));
    await site.route(`${shop.url}/v1/sessions`, (route) =>
      route.request().method() === 'POST' ? route.abort() : route.fallback(),
    );
    const chat = await openWidget(site);
    await write(chat, 'About A');
    await site.route(`${shop.url}/?*`, (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
    await site.goto(hostUrl({ token: await tokenFor('Customer 9'), ...orderPage('B-2') }));
    await (await openWidget(site)).getByText('Bad gateway').waitFor();
    await site.unroute(`${shop.url}/?*`);
    await log(chat).getByText('How can we help?').waitFor();
    await write(chat, 'About B');
    await site.unroute(`${shop.url}/v1/sessions`);
    await expect.poll(textOf(log(chat))).toBe('About B Shop assistant Noted.');
    const api = await shop.as('Customer 9');
    await expect.poll(async () => (await api.get('/v1/sessions')).items.length).toBe(2);
  });

  it("keeps a guest and their open refunds from one of the host's pages to the next", async () => {
    const site = await tabs.open(hostUrl());
    const chat = await openWidget(site);
    await button(chat, 'Chat as a guest').click();
    shop.model.will(calls('refund', { order: 'A-1', amount: 40 }), calls('refund', { order: 'B-2', amount: 5 }));
    await write(chat, 'Refund A-1');
    await button(chat, 'Withdraw').waitFor();
    await write(chat, 'And B-2');
    await log(chat).getByText('Refund of $5 on order B-2').waitFor();

    await site.goto(hostUrl({ page: 'another' }));
    await expect.poll(textOf(site.locator('.count'))).toBe('1');
    await site.evaluate('Countersign.setToken(null)');
    await openWidget(site);
    await expect.poll(textOf(log(chat))).toMatch(/Refund of \$40 on order A-1.*Refund of \$5 on order B-2/);
    expect(await textOf(log(chat))()).not.toContain('For staff alone');
    await inspect(site, 'widget-waiting');

    await site.evaluate(`Countersign.setToken('${await tokenFor('Customer 2')}')`);
    await chat.getByText('Write below').waitFor();
    await site.evaluate('Countersign.setToken(null)');
    await button(chat, 'Chat as a guest').waitFor();
  });

  it("reopens the conversation last used, but never one about another order than the page's", async () => {
    const site = await hostPage('Customer 3', orderPage('A-1'));
    const goTo = async (attributes: Record<string, string>) => {
      await site.goto(hostUrl({ token: await tokenFor('Customer 3'), ...attributes }));
      await openWidget(site);
    };
    const chat = await openWidget(site);
    await write(chat, 'About A');
    await log(chat).getByText('Noted.').waitFor();
    await goTo(orderPage('C-3'));
    await box(chat).fill('Refund this one');
    await goTo(orderPage('B-2'));
    await log(chat).getByText('How can we help?').waitFor();
    expect(await box(chat).inputValue()).toBe('');
    await write(chat, 'About B');
    await log(chat).getByText('Noted.').waitFor();
    const { items } = await (await shop.as('Customer 3')).get('/v1/sessions');
    expect(items.map(({ input }) => input)).toEqual([{ order: 'B-2' }, { order: 'A-1' }]);

    await goTo(orderPage('A-1'));
    await log(chat).getByText('About A').waitFor();
    await goTo({});
    await log(chat).getByText('About A').waitFor();
    await site.evaluate(`Countersign.update({ input: { order: 'B-2' } })`);
    await chat.getByText('This conversation was started on another page.').waitFor();
    await site.evaluate('Countersign.close(), Countersign.open()');
    await expect.poll(textOf(log(chat))).toBe('About B Shop assistant Noted.');
  });

  it('counts a conversation that the back end starts while it is closed, until it has been read', async () => {
    const site = await hostPage('Customer 4');
    const chat = site.frameLocator('iframe');
    await chat.getByText('No conversations yet.').waitFor({ state: 'attached' });
    const backEnd = await shop.as('back end', ['service']);
    const tell = async (title: string, text: string) => {
      shop.model.will(says(text));
      const { id } = await backEnd.post('/v1/sessions', { for: { id: 'Customer 4' }, metadata: { title } });
      await backEnd.post(`/v1/sessions/${id}/signals`, { name: 'parcel_late' });
      await shop.settled();
    };
    await tell('Your parcel', 'Your parcel is late.');
    await expect.poll(textOf(site.locator('.count'))).toBe('1');
    await inspect(site, 'widget-closed');
    await openWidget(site);
    await log(chat).getByText('Your parcel is late.').waitFor();

    await tell('Your lamp', 'Your lamp is late too.');
    await chat.getByRole('button', { name: 'Conversations' }).click();
    await expect.poll(textOf(chat.getByRole('listitem'))).toBe('Your lamp just now Unread Your parcel just now');
    await inspect(site, 'widget-list');
    await chat.getByRole('link', { name: /Your lamp/ }).click();
    await site.locator('.count[hidden]').waitFor({ state: 'attached' });
  });

  it('asks again after bad replies from the token function, and keeps the message', async () => {
    const site = await tabs.open(hostUrl());
    // It is about to expire, so each request asks for another.
    const token = await tokenFor('Customer 5', [], '29s');
    await site.evaluate(`
      window.reportError = () => {};
      window.replies = [() => '<html>Bad gateway</html>'];
      window.token = '${token}';
      Countersign.setToken(async () => replies.length > 0 ? replies.shift()() : token)`);
    const chat = await openWidget(site);
    await write(chat, 'Hello');
    await log(chat).getByText('Noted.').waitFor();

    const fresh = await tokenFor('Customer 5');
    await site.route('**/messages', (route) =>
      route.request().headers().authorization === `Bearer ${fresh}`
        ? route.continue()
        : route.continue({ headers: { ...route.request().headers(), authorization: 'Bearer expired' } }),
    );
    await site.evaluate(`
      replies.push(() => 'Unauthorized', () => undefined, () => { throw new Error('Down.'); }, () => '{"error":1}');
      window.token = '${fresh}'`);
    await write(chat, 'Still there?');
    await expect.poll(textOf(log(chat))).toBe('Hello Shop assistant Noted. Still there? Shop assistant Noted.');
    expect(await site.evaluate('replies.length')).toBe(0);

    await site.evaluate(
      'replies.push(() => null), Countersign.setToken(() => replies.length > 0 ? replies.shift()() : token)',
    );
    await button(chat, 'Chat as a guest').waitFor();
    await site.evaluate('Countersign.close(), Countersign.open()');
    await log(chat).getByText('Still there?').waitFor();
  });

  it("signs a customer out of the host's other tabs too, with what they had not sent", async () => {
    const [site, other] = [await hostPage('Customer 6'), await hostPage('Customer 6')];
    const [chat, otherChat] = [await openWidget(site), await openWidget(other)];
    shop.model.will(calls('set_address', { order: 'A-1' }));
    await write(otherChat, 'Move it');
    await button(otherChat, 'Confirm').waitFor();
    expect(await textOf(log(otherChat))()).toBe('Move it Please confirm Your request Order A-1 Confirm Decline');
    await box(otherChat).fill('Half a thought');
    await box(chat).waitFor();

    await site.evaluate('Countersign.setToken(null)');
    await button(otherChat, 'Chat as a guest').waitFor();
    await other.evaluate(`Countersign.setToken('${await tokenFor('Customer 6')}')`);
    await button(otherChat, 'Confirm').waitFor();
    expect(await box(otherChat).inputValue()).toBe('');
  });

  it("takes its entry's look and the language that the host asks for, on the launcher too", async () => {
    const site = await hostPage('Customer 7', { entry: 'outlet', language: 'ja-JP', title: '', colour: '' });
    const fill = () => site.locator('.launcher').evaluate((launcher) => getComputedStyle(launcher).backgroundColor);
    expect(await fill()).toBe('rgb(154, 52, 18)');
    const chat = await openWidget(site, 'チャット');
    await chat.getByRole('heading', { name: 'アウトレットへようこそ' }).waitFor();
    expect(await chat.locator('body').evaluate((body) => getComputedStyle(body).fontFamily)).toMatch(/^Georgia/);
    await inspect(site, 'widget-japanese');
    await button(chat, '注文はどこですか？').click();
    await expect.poll(textOf(log(chat))).toBe('注文はどこですか？ Outlet assistant Noted.');
    const [{ id }] = await storedOf('Customer 7');
    expect(await (await shop.as('Customer 7')).get(`/v1/sessions/${id}`)).toMatchObject({ entry: 'outlet' });

    await site.evaluate(`Countersign.update({ language: 'ar' })`);
    await chat.locator('html[dir=rtl][lang=ar]').waitFor();
    await chat.getByLabel('اكتب رسالة').waitFor();
    await inspect(site, 'widget-arabic');
    await site.emulateMedia({ colorScheme: 'dark' });
    await button(site, 'إغلاق').click();
    expect(await fill()).toBe('rgb(253, 186, 116)');
  });
});
