import { EventEmitter, once } from 'node:events';
import { gzipSync } from 'node:zlib';
import type { Route, WebSocketRoute } from 'playwright-core';
import { describe, expect, inject, it } from 'vitest';
import { calls, handsTo, refuses, says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { button, card, log, inspect, PHONE, tabsOn, textOf, write } from './browser.js';
import { refunds, Shop, slowAnswer } from './shop.js';

const MANY_SCRIPTS = [
  '## שלום',
  'ההחזר על הזמנה A-1042 בדרך.',
  '- سيصل المبلغ خلال 3 أيام.\n\n- شكرا لك!',
  'ご注文の返金は三日以内にカードへ戻ります。ほかにお手伝いできることはありますか。',
].join('\n\n');

describe.skipIf(!inject('chromium'))('the chat', () => {
  const shop = Shop.forThisFile();
  const tabs = tabsOn(shop);

  it('pauses for a refund, survives a kill, and streams the answer once a reviewer approves', async () => {
    const [chat, desk] = [await tabs.chat('Customer 1'), await tabs.console('Reviewer 1')];
    await desk.getByText('Nothing is waiting').waitFor();
    expect([chat.url(), desk.url()]).toEqual([`${shop.url}/`, `${shop.url}/console`]);
    shop.model.will(
      handsTo('Billing'),
      { ...calls('lookup_order', { order: 'A-1042' }), text: 'I am sorry about that. Let me look at the order.' },
      refunds('A-1042', 40, { memo: 'Goodwill' }),
    );
    await write(chat, 'My desk arrived scratched. Please refund $40 on order A-1042.');

    await expect.poll(textOf(log(chat))).toMatch(/Triage passed you to Billing.*Waiting for a person to review/);
    await desk.getByRole('link', { name: /Refund \$40 on order A-1042/ }).click();
    await expect.poll(() => desk.title()).toBe('(1) Console · Shop support');
    await expect.poll(textOf(card(desk))).toContain('Amount 40 The customer Payment card_4242 Result of lookup_order');
    expect(await textOf(card(desk))()).toContain('Memo Goodwill Nowhere');
    await button(desk, 'Result of lookup_order').click();
    await expect.poll(textOf(log(desk).locator('[aria-current=true]'))).toContain('Standing desk');
    await inspect(chat, 'chat-waiting');
    await inspect(desk, 'card');

    await shop.kill();
    for (const page of [chat, desk]) await page.getByText('Offline.').waitFor();
    await inspect(chat, 'chat-offline');
    await shop.start();
    for (const page of [chat, desk]) await page.getByText('Offline.').waitFor({ state: 'hidden' });

    const answer = slowAnswer('I have refunded **$40**.\n\n- It goes to your card.\n- It takes three days.');
    shop.model.will(answer.reply);
    await button(desk, 'Approve').click();
    await expect.poll(textOf(log(chat).locator('[aria-busy=true] strong'))).toBe('$40');
    answer.finish();
    await log(chat).locator('[aria-busy=true]').waitFor({ state: 'hidden' });
    expect(await textOf(log(chat))()).toMatch(/Refund Approved Billing I have refunded \$40\..*three days\.$/);
    await expect.poll(textOf(card(desk))).toContain('Reviewer 1 approved it. The call: Ran');
    expect(await desk.title()).toBe('Console · Shop support');
    await inspect(chat, 'chat-answered');

    await button(desk, 'Decided').click();
    await desk.reload();
    await expect.poll(textOf(desk.getByRole('region', { name: 'Queue' }))).toMatch(/Refund \$40.*Approved/);
    await expect.poll(textOf(card(desk))).toContain('Reviewer 1 approved it.');
  });

  it('asks the customer to confirm, and runs only what they confirm', async () => {
    const chat = await tabs.chat('Customer 2');
    const moves = (address: string) => calls('set_address', { order: 'B-7', address });
    shop.model.will(moves('1 Wrong Way'), says('Where to, then?'), moves('5 Elm Street'), says('It is changed.'));
    await write(chat, 'Please change my address.');
    await button(chat, 'Decline').click();
    await log(chat).getByText('Where to, then?').waitFor();
    await write(chat, '5 Elm Street');
    await expect
      .poll(textOf(chat.getByRole('region', { name: 'Please confirm' })))
      .toContain('Send order B-7 to a new address Order B-7 Address 5 Elm Street');
    await inspect(chat, 'chat-confirm');
    await button(chat, 'Confirm').click();
    await expect.poll(textOf(log(chat))).toMatch(/Declined.*Confirmed.*It is changed\./);
    expect(shop.model.lastSeen.match(/Now going to [^.]+/g)).toEqual(['Now going to 5 Elm Street']);
  });

  it('warns that a retry may happen twice, and goes back to waiting when the customer declines it', async () => {
    const chat = await tabs.chat('Customer 20');
    shop.model.will(calls('charge_card', { order: 'G-1' }));
    await write(chat, 'Charge me for G-1');
    await button(chat, 'Confirm').click();
    await chat.getByText('We do not know yet').waitFor();
    const reviewer = await shop.as('Reviewer 1', ['reviewer']);
    const [{ id, digest }] = (await reviewer.get('/v1/approvals?status=pending&kind=unknown_outcome')).items;
    await reviewer.post(`/v1/approvals/${id}/decisions`, { decision: 'retry', digest });
    await expect.poll(textOf(log(chat))).toMatch(/Staff chose to try again.*it may happen twice/);
    await inspect(chat, 'confirm-a-retry');
    await button(chat, 'Decline').click();
    await expect.poll(textOf(log(chat))).toMatch(/Declined.*A person will check\.$/);
  });

  it('says that an answer is delayed, and asks for no second try once a write has run', async () => {
    const chat = await tabs.chat('Customer 21');
    shop.model.will(calls('add_note', { text: 'Call back' }), refuses(503, { 'retry-after': '1800' }));
    await write(chat, 'Make a note');
    await chat.getByText('The answer is delayed').waitFor();
    await expect.poll(textOf(log(chat))).toMatch(/Please do not ask again.*asked to join$/);
    expect(await button(chat, 'Try again').count()).toBe(0);
    await inspect(chat, 'given-up');
  });

  it('goes on talking during a wait, and withdraws the request', async () => {
    const chat = await tabs.chat('Customer 3');
    shop.model.will(refunds('C-1', 15), says('A colleague is looking at it.'), says('I have dropped it.'));
    await chat.locator('textarea:focus').waitFor();
    await write(chat, 'Refund C-1');
    await button(chat, 'Withdraw').waitFor();
    await write(chat, 'How long will it take?');
    await log(chat).getByText('A colleague is looking at it.').waitFor();
    await button(chat, 'Withdraw').click();
    await expect.poll(textOf(log(chat))).toMatch(/Refund Withdrawn.*I have dropped it\./);
  });

  it('shows an answer once after a reload in mid-stream and in a second tab, stops the next, and lists the conversation', async () => {
    const chat = await tabs.chat('Customer 4');
    const [first, second] = [slowAnswer('The first half'), slowAnswer('Never finished')];
    shop.model.will(first.reply, second.reply);
    await write(chat, 'Tell me a story');
    await log(chat).getByText('The first half').waitFor();
    await chat.reload();
    await expect.poll(textOf(log(chat).locator('[aria-busy=true]'))).toBe('Triage The first half');
    const secondTab = await tabs.open(chat.url());
    await log(secondTab).getByText('The first half').waitFor();
    first.finish();
    await button(chat, 'Stop').waitFor({ state: 'hidden' });
    expect(await textOf(log(chat))()).toBe('Tell me a story Triage The first half');

    await write(chat, 'More');
    await log(chat).getByText('Never finished').waitFor();
    await button(chat, 'Stop').click();
    await expect.poll(textOf(log(chat))).toMatch(/More Triage Never finished Stopped$/);
    await expect
      .poll(textOf(log(secondTab)))
      .toBe('Tell me a story Triage The first half More Triage Never finished Stopped');
    await chat.reload();
    await expect.poll(textOf(log(chat))).toMatch(/More Triage Never finished Stopped$/);
    await inspect(chat, 'chat-stopped');

    await chat.getByRole('link', { name: 'New conversation' }).click();
    await log(chat).getByText('How can we help?').waitFor();
    await inspect(chat, 'chat-new');
    await chat.setViewportSize(PHONE);
    await button(chat, 'Conversations').click();
    await inspect(chat, 'chat-history');
    await chat.getByRole('link', { name: /Tell me a story/ }).click();
    await expect
      .poll(textOf(log(chat)))
      .toBe('Tell me a story Triage The first half More Triage Never finished Stopped');
  });

  it('does not send in the middle of a composition, and tries again after a failure', async () => {
    const chat = await tabs.chat('Customer 5');
    const box = chat.getByLabel('Write a message');
    await box.fill('返金');
    await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    expect(await box.inputValue()).toBe('返金');

    shop.model.will(refuses(400), says(MANY_SCRIPTS));
    await box.press('Enter');
    await expect.poll(textOf(chat.getByRole('alert'))).toContain('The assistant is unavailable right now.');
    await inspect(chat, 'chat-failure');
    await button(chat, 'Try again').click();
    await button(chat, 'Good answer').waitFor();
    const directions = await log(chat)
      .locator('.markdown > *')
      .evaluateAll((blocks) => blocks.map((block) => (block.matches(':dir(rtl)') ? 'rtl' : 'ltr')));
    expect(directions).toEqual(['rtl', 'rtl', 'rtl', 'ltr']);
    await inspect(chat, 'chat-scripts');
    expect(await button(chat, 'Try again').count()).toBe(0);
  });

  it('catches up after losing the network, and sends what was written meanwhile once', async () => {
    const chat = await tabs.open('/healthz');
    const network = new EventEmitter();
    let isCut = false;
    const sockets: WebSocketRoute[] = [];
    await chat.routeWebSocket(/socket\.io/, async (socket) => {
      if (isCut) await once(network, 'back');
      sockets.push(socket.connectToServer());
    });
    await chat.route('**/v1/**', (route) => (isCut ? route.abort() : route.continue()));
    await chat.goto(`${shop.url}/#token=${await tokenFor('Customer 14')}`);
    const answer = slowAnswer('It left on Monday.');
    shop.model.will(answer.reply, says('On Friday.'));
    await write(chat, 'Where is it?');
    await log(chat).getByText('It left on Monday.').waitFor();

    isCut = true;
    await Promise.all(sockets.map((socket) => socket.close()));
    await chat.getByText('Offline.').waitFor();
    answer.finish();
    await shop.settled();
    await write(chat, 'When will it come?');
    await log(chat).getByText('Sending…').waitFor();
    isCut = false;
    network.emit('back');
    await expect
      .poll(textOf(log(chat)))
      .toBe('Where is it? Triage It left on Monday. When will it come? Triage On Friday.');
  });

  it('starts afresh from a link to a conversation that does not exist', async () => {
    const chat = await tabs.chat('Customer 6', '/?c=gone');
    await chat.getByText('We could not find that.').waitFor();
    shop.model.will(says('Hello.'));
    await write(chat, 'Anyone there?');
    await expect.poll(textOf(log(chat))).toBe('Anyone there? Triage Hello.');
  });

  it('asks for a token when there is none or it has expired', async () => {
    const chat = await tabs.open('/');
    const signIn = async (token: string) => {
      await chat.getByText('I have a token').click();
      await chat.getByLabel('Token').fill(token);
      await button(chat, 'Use this token').click();
    };
    await signIn(await tokenFor('Customer 7', [], '-1h'));
    await expect.poll(textOf(chat.getByRole('alert'))).toBe('That token has expired or is not valid.');
    await inspect(chat, 'sign-in');
    await signIn(await tokenFor('Customer 7'));
    await chat.getByText('No conversations yet.').waitFor();
    expect(await textOf(chat.getByRole('main'))()).toContain('A scripted model answers here.');
    await button(chat, 'Sign out').click();
    await chat.reload();
    await button(chat, 'Chat as a guest').waitFor();
  });

  it('keeps a guest, their unsent message and their rating across a reload', async () => {
    const chat = await tabs.open('/');
    await button(chat, 'Chat as a guest').click();
    shop.model.will(says('We open at nine.'), says('And close at five.'));
    await write(chat, 'When do you open?');
    await button(chat, 'Good answer').click();
    await button(chat, 'Poor answer').click();
    await chat.locator('[aria-label="Poor answer"][aria-pressed=true]').waitFor();
    await chat.getByLabel('Comment').fill('On which days?');
    await inspect(chat, 'chat-rating');
    await button(chat, 'Add').click();
    await chat.getByText('Thank you for your comment.').waitFor();

    await chat.route('**/messages', (route) => route.abort());
    await write(chat, 'And close?');
    await log(chat).getByText('Sending…').waitFor();
    await chat.reload();
    await log(chat).getByText('Sending…').waitFor();
    await chat.unroute('**/messages');
    await expect
      .poll(textOf(log(chat)))
      .toBe(
        'When do you open? Triage We open at nine. Thank you for your comment. And close? Triage And close at five.',
      );
    expect(await chat.locator('[aria-pressed=true]').getAttribute('aria-label')).toBe('Poor answer');
  });

  it('runs inside another site, which refreshes its token and switches its customer', async () => {
    const site = await tabs.open(`${shop.site.url}/?token=${await tokenFor('Customer 11', [], '-1h')}`);
    await site.evaluate(`Countersign.setToken(() => Promise.resolve('${await tokenFor('Customer 11', [], '-1h')}'))`);
    await button(site, 'Ask the shop').click();
    const chat = site.frameLocator('iframe');
    await chat.getByRole('alert').waitFor();
    await site.evaluate(`Countersign.setToken('${await tokenFor('Customer 11')}')`);
    await chat.getByRole('heading', { name: 'Ask the shop' }).waitFor();
    shop.model.will(says('Hello from the frame.'));
    await chat.getByLabel('Write a message').fill('Hello');
    const send = chat.getByRole('button', { name: 'Send' });
    expect(await chat.locator('html').getAttribute('style')).toContain('--brand: #0b6e4f');
    await send.click();
    await chat.getByText('Hello from the frame.').waitFor();
    await inspect(site, 'embedded');
    expect(await site.frames()[1]?.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain('eyJ');

    await site.goto(`${shop.site.url}/?token=${await tokenFor('Customer 11')}`);
    await button(site, 'Ask the shop').click();
    await chat.getByText('Hello from the frame.').waitFor();
    await site.evaluate(`Countersign.setToken('${await tokenFor('Customer 12')}')`);
    await chat.getByText('Write below').waitFor();
    await site.evaluate('Countersign.setToken(null)');
    await chat.getByRole('button', { name: 'Chat as a guest' }).waitFor();
    await button(site, 'Close').click();
    await site.locator('iframe').waitFor({ state: 'hidden' });
  });

  it('drops a customer when the site sets a token function, and gives all back only to them', async () => {
    const [first, second] = [await tokenFor('Customer 14'), await tokenFor('Customer 15')];
    const site = await tabs.open(shop.site.url);
    const chat = site.frameLocator('iframe');
    const box = chat.getByLabel('Write a message');
    const socketClosed = site.waitForEvent('websocket').then((socket) => socket.waitForEvent('close'));
    await site.evaluate(`Countersign.setToken('${first}')`);
    await button(site, 'Ask the shop').click();
    shop.model.will(says('It is 12 Elm Street.'));
    await box.fill('What is my address?');
    await box.press('Enter');
    await chat.getByText('It is 12 Elm Street.').waitFor();
    await site.route('**/messages', (route) => route.abort());
    await box.fill('Not sent yet');
    await box.press('Enter');
    await box.fill('Half a thought');
    // One function for every customer, as on a site that fetches its tokens. The test gives each answer.
    await site.evaluate(`
      window.asked = [];
      window.fetchToken = () => new Promise((resolve, reject) => asked.push({ resolve, reject }));
      window.reportError = () => {};
      Countersign.setToken(fetchToken)`);
    await expect.poll(textOf(chat.locator('body'))).toBe('Ask the shop How can we help? Loading…');
    await socketClosed;

    await site.evaluate(`asked[0].reject(new Error('The site is down.'))`);
    await expect.poll(textOf(chat.getByRole('alert'))).toContain('could not sign you in');
    await expect.poll(() => site.evaluate('asked.length')).toBe(2);
    await inspect(site, 'embedded-no-token');
    await site.evaluate(`asked[1].resolve('${first}')`);
    await expect.poll(textOf(chat.getByRole('log'))).toMatch(/Elm Street\. Not sent yet/);
    expect(await box.inputValue()).toBe('Half a thought');

    await site.evaluate(`
      Countersign.setToken(fetchToken);
      Countersign.setToken(fetchToken);
      asked[3].resolve('${second}');
      asked[2].resolve('${first}')`);
    await chat.getByText('Write below').waitFor();
    await chat.getByRole('button', { name: 'Conversations' }).click();
    await chat.getByText('No conversations yet.').waitFor();
    expect(await box.inputValue()).toBe('');
  });

  it('leaves nothing of one customer to the next in the same tab, not even a late reply', async () => {
    const { sessionId } = await shop.raiseCard('Customer 16', 'Refund it', refunds('L-1', 5));
    const chat = await tabs.chat('Customer 16', `/?c=${sessionId}`);
    await chat.route('**/messages', (route) => route.abort());
    await write(chat, 'Not sent yet');
    await chat.getByRole('link', { name: 'New conversation' }).click();
    const creating = new Promise<Route>((resolve) => void chat.route('**/v1/sessions', resolve, { times: 1 }));
    await write(chat, 'A first message');
    const late = await creating;
    await chat.goBack();
    await chat.getByLabel('Write a message').fill('Half a thought');

    await chat.evaluate(`location.hash = 'token=${await tokenFor('Customer 17')}'`);
    await chat.getByText('Customer 17').waitFor();
    await Promise.all([chat.waitForEvent('requestfinished', (one) => one === late.request()), late.continue()]);
    await chat.getByText('No conversations yet.').waitFor();
    expect(await chat.getByLabel('Write a message').inputValue()).toBe('');
    expect(await chat.evaluate('location.search')).toBe('');
    expect(await chat.evaluate('JSON.stringify(localStorage)')).not.toMatch(/Not sent|first message|Half a/);
    await (await shop.as('Customer 16')).post(`/v1/sessions/${sessionId}/cancel`);
  });

  it('lets only the listed sites frame the chat, and none the console', async () => {
    const framersOf = async (path: string) =>
      /frame-ancestors ([^;]+)/.exec((await fetch(shop.url + path)).headers.get('content-security-policy') ?? '')?.[1];
    expect([await framersOf('/'), await framersOf('/console')]).toEqual([shop.site.url, "'none'"]);
  });

  it('loads in under 200 kB, gzipped, with its font', async () => {
    const chat = await tabs.chat('Customer 13');
    await chat.getByText('No conversations yet.').waitFor();
    await chat.evaluate('document.fonts.ready.then(() => undefined)');
    const assets = await chat.evaluate<string[]>(`performance.getEntriesByType('resource').map(({ name }) => name)`);
    const files = [shop.url, ...assets.filter((url) => /\/(assets\/|v1\/site)/.test(url))];
    expect(files.filter((url) => url.endsWith('.woff2'))).toHaveLength(1);
    const sizes = await Promise.all(files.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
    const total = sizes.reduce((sum, size) => sum + size);
    expect(total).toBeGreaterThan(50_000);
    expect(total).toBeLessThan(200_000);
  });

  it('keeps text from a customer, a model and a tool as text, in both pages', async () => {
    const image = `${shop.receiver.url}/pixel.png`;
    const html = `<img src="${image}" onerror="document.title='owned'"><script>document.title='owned'</script>`;
    const markdown = `${html}\n\n[click](javascript:alert(1)) ![pixel](${image}) [help](${shop.url}/help)\n\n| a | b |\n|--:|:-:|\n| 1 | 2 |`;
    shop.model.will(calls('add_note', { text: html }), {
      ...refunds('G-1\u202e', 5, { payment: 'card\u200b_1', memo: html + 'x'.repeat(300) }),
      text: markdown,
    });
    const chat = await tabs.chat('Customer 8');
    await write(chat, html);
    await button(chat, 'Withdraw').waitFor();
    const desk = await tabs.console('Reviewer 1');
    await desk.getByRole('link', { name: /Refund \$5 / }).click();
    await log(desk).getByText('add_note').click();

    expect(await card(desk).getByRole('table').locator('mark').allInnerTexts()).toEqual(['U+202E', 'U+200B']);
    for (const page of [chat, desk]) {
      expect(await textOf(log(page))()).toContain(html);
      expect(await page.locator('body').locator('img, script, [href^=javascript]').count()).toBe(0);
      expect(await log(page).locator('.markdown a').allInnerTexts()).toEqual(['help']);
      expect(await page.title()).not.toContain('owned');
    }
    expect(shop.received).toEqual([]);
    await inspect(chat, 'chat-hostile');
    await inspect(desk, 'card-hostile');
  });
});
