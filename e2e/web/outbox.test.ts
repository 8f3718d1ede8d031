import fc from 'fast-check';
import type { FrameLocator, Page } from 'playwright-core';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import { tokenFor } from '../support/server-process.js';
import { badNetworkTo, FAULTS } from './bad-network.js';
import { button, inspect, log, textOf, write } from './browser.js';
import { box, openWidget, RATE_LIMITED, storeForThisFile } from './store.js';

const seed = Number(process.env.TEST_SEED ?? 3);
const runs = Number(process.env.TEST_RUNS ?? 1);

describe.skipIf(!inject('chromium'))('what a customer has typed', () => {
  const { shop, tabs, hostUrl, storedOf } = storeForThisFile();
  const textsOf = async (user: string) => (await storedOf(user)).map(({ texts }) => texts);

  async function inConversation(user: string): Promise<Page> {
    const chat = await tabs.chat(user);
    await write(chat, 'Refund 40');
    await log(chat).getByText('Noted.').waitFor();
    return chat;
  }

  async function writeOffline(chat: Page, text: string): Promise<void> {
    await chat.route('**/messages', (route) => route.abort());
    await write(chat, text);
    await log(chat).getByText('Sending…').waitFor();
  }

  it('shows as sending after a reload during a first message, and arrives once although replies are lost', async () => {
    const chat = await tabs.chat('Customer 1');
    let lost = 0;
    await chat.route('**/v1/sessions', async (route) => {
      // A reload ends the request, and with it this handler's say.
      await Promise.allSettled([route.fetch().then(() => ((lost += 1), route.abort()))]);
    });
    await write(chat, 'My desk is scratched');
    await expect.poll(() => lost).toBeGreaterThan(0);
    await chat.reload();
    await expect.poll(textOf(log(chat))).toBe('My desk is scratched Sending…');
    await write(chat, 'And it wobbles');
    await box(chat).fill('Half a thought');
    await chat.unroute('**/v1/sessions');

    await expect.poll(() => textsOf('Customer 1')).toEqual([['My desk is scratched', 'And it wobbles']]);
    await chat.waitForURL(/c=ses_/);
    await expect.poll(() => log(chat).locator('.from-user').allInnerTexts()).toEqual((await textsOf('Customer 1'))[0]);
    expect(await box(chat).inputValue()).toBe('Half a thought');
  });

  it('is sent at the next visit when the tab was closed, unless it is old by then', async () => {
    const first = await inConversation('Customer 2');
    await writeOffline(first, 'Make it 5 instead');
    await first.close();
    const second = await tabs.open('/');
    await expect.poll(() => textsOf('Customer 2')).toEqual([['Refund 40', 'Make it 5 instead']]);

    await second.getByRole('navigation').getByText('Refund 40').click();
    await writeOffline(second, 'No, 6');
    await second.goto(`${shop.url}/healthz`);
    await second.unroute('**/messages');
    await second.clock.setSystemTime(Date.now() + 11 * 60_000);
    await second.goto(shop.url);
    await log(second)
      .getByRole('link', { name: /Refund 40.*Not sent/ })
      .click();
    await expect.poll(textOf(second.getByRole('alert'))).toContain('Do you still want to send it?');
    expect(await textsOf('Customer 2')).toEqual([['Refund 40', 'Make it 5 instead']]);
    await button(second, 'Send now').click();
    await expect.poll(() => textsOf('Customer 2')).toEqual([['Refund 40', 'Make it 5 instead', 'No, 6']]);
  });

  it('waits for Try again, Edit or Discard once it was refused, also after a reload', async () => {
    const chat = await inConversation('Customer 3');
    await chat.route('**/messages', (route) => route.fulfill(RATE_LIMITED));
    for (const text of ['One', 'Two', 'Three']) await write(chat, text);
    await expect.poll(() => chat.getByRole('alert').count()).toBe(3);
    await chat.unroute('**/messages');
    await chat.reload();
    await log(chat).getByText('Noted.').waitFor();
    expect(await textOf(chat.getByRole('alert').first())()).toMatch(/Not sent That was too much in a short time/);
    await inspect(chat, 'chat-not-sent');

    await button(chat, 'Discard').first().click();
    await button(chat, 'Edit').first().click();
    expect(await box(chat).inputValue()).toBe('Two');
    await button(chat, 'Try again').click();
    await expect.poll(() => textsOf('Customer 3')).toEqual([['Refund 40', 'Three']]);
    expect(await chat.getByRole('alert').count()).toBe(0);
  });

  it('goes at sign-out, which reaches every tab, even one that was away', async () => {
    const chat = await inConversation('Customer 4');
    const [other, away] = [await tabs.open(chat.url()), await tabs.open(chat.url())];
    for (const page of [other, away]) await log(page).getByText('Noted.').waitFor();
    await away.goto(`${shop.url}/healthz`);
    await other.route('**/messages', (route) => route.abort());
    await writeOffline(chat, 'Old text');
    await box(chat).fill('Old draft');

    await button(chat, 'Sign out').click();
    await away.goto(shop.url);
    for (const page of [chat, other, away]) await button(page, 'Chat as a guest').waitFor();
    expect(await other.evaluate('JSON.stringify(localStorage)')).not.toMatch(/Old |eyJ/);
    const [{ id }] = await storedOf('Customer 4');
    const again = await tabs.chat('Customer 4', `/?c=${id}`);
    await write(again, 'New text');
    await expect.poll(() => textsOf('Customer 4')).toEqual([['Refund 40', 'New text']]);
  });

  it('stays with its conversation as a draft, and stays in the box when it is too long', async () => {
    const chat = await inConversation('Customer 5');
    await box(chat).fill('About this one');
    await chat.getByRole('link', { name: 'New conversation' }).click();
    expect(await box(chat).inputValue()).toBe('');

    await write(chat, 'x'.repeat(40_000));
    expect(await textOf(chat.getByRole('alert'))()).toBe(
      'This message has 40,000 characters. Please shorten it to 32,000.',
    );
    await chat.reload();
    expect(await box(chat).inputValue()).toHaveLength(40_000);
    await chat.goBack();
    await expect.poll(() => box(chat).inputValue()).toBe('About this one');
    expect(await textsOf('Customer 5')).toEqual([['Refund 40']]);
  });

  it('is sent where the browser blocks all storage, with word that the page must stay open', async () => {
    const chat = await tabs.open('/healthz');
    await chat.addInitScript(`for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, { get() { throw new DOMException('Blocked.', 'SecurityError'); } });`);
    await chat.goto(`${shop.url}/#token=${await tokenFor('Customer 6')}`);
    await writeOffline(chat, 'Hello');
    await log(chat).getByText('Keep this page open until it is sent.').waitFor();
    await chat.unroute('**/messages');
    await expect.poll(textOf(log(chat))).toBe('Hello Shop assistant Noted.');
  });

  const STEPS = ['write', 'write', 'write', 'write', 'reload', 'new conversation', 'cut sockets'] as const;
  const story = fc.record({
    steps: fc.array(fc.tuple(fc.constantFrom(0, 1), fc.constantFrom(...STEPS)), { minLength: 14, maxLength: 14 }),
    faults: fc.shuffledSubarray([...FAULTS, ...FAULTS], { minLength: FAULTS.length * 2 }),
  });
  const stories = fc.sample(story, { seed, numRuns: runs, unbiased: true });
  const cases = stories.flatMap((one, run) => ['page', 'widget'].map((where) => ({ where, number: run + 1, ...one })));

  it.each(cases)(
    `ends up stored once or visibly not sent, on a bad network, in the $where (seed ${seed}, story $number)`,
    async ({ where, number, steps, faults }) => {
      const network = await badNetworkTo(shop.url);
      onTestFinished(() => network.close());
      shop.otherOrigins.push(network.url);
      const user = `Customer ${where} ${number}`;
      const token = await tokenFor(user);
      const url = where === 'page' ? `${network.url}/#token=${token}` : hostUrl({ token, chat: network.url });
      const enter = async (page: Page) => (where === 'page' ? page : openWidget(page));
      const pages = [await tabs.open(url), await tabs.open(url)];
      const chats = [await enter(pages[0]), await enter(pages[1])];
      const pick = async (chat: Page | FrameLocator, link: string) => {
        if (where === 'widget') await chat.getByRole('button', { name: 'Conversations' }).click();
        await chat.getByRole('navigation').locator(link).click();
      };

      network.faults.push(...faults);
      const written: string[] = [];
      for (const [tab, step] of steps) {
        if (step === 'write') {
          written.push(`Message ${written.length + 1}.`);
          await write(chats[tab], `Message ${written.length}.`);
        } else if (step === 'reload') await pages[tab].reload().then(() => enter(pages[tab]));
        else if (step === 'new conversation') await pick(chats[tab], '.new');
        else network.cutSockets();
      }

      network.faults.length = 0;
      const [chat] = chats;
      const stillSending = () =>
        box(chat).evaluate(() =>
          Object.entries(localStorage).filter(([key, value]) => key.includes('.message.') && !JSON.parse(value).reason),
        );
      await expect.poll(stillSending).toEqual([]);
      await shop.settled();

      const sessions = await storedOf(user);
      const notSent = new Set<string>();
      for (const { id, texts } of [...sessions, { id: '', texts: [] }]) {
        await pick(chat, id ? `[href$="${id}"]` : '.new');
        await expect.poll(() => log(chat).locator(':scope > .from-user .body').allInnerTexts()).toEqual(texts);
        const held = log(chat).locator('.unsent', { hasText: 'Not sent' });
        for (const text of await held.locator('.body').allInnerTexts()) notSent.add(text);
      }
      expect([...sessions.flatMap(({ texts }) => texts), ...notSent].sort()).toEqual(written.toSorted());
      const { items } = await (await shop.as(user)).get('/v1/sessions');
      expect(new Set(items.map(({ metadata }) => metadata.title)).size).toBe(items.length);
      expect(network.met.length).toBeGreaterThan(0);
    },
  );
});
