import type { Locator, Page } from 'playwright-core';
import { afterEach, describe, expect, inject, it } from 'vitest';
import { Browser } from '../api/browser.js';
import { calls, says } from '../support/fake-model.js';
import { button, catchNotices, inspect, log, PHONE, tabsOn, textOf, write } from './browser.js';
import { Shop } from './shop.js';

const REPLY = 'Reply to the customer';
const SEARCH = 'Search names, ids and messages';

const list = (desk: Page): Locator => desk.getByRole('region', { name: 'Sessions' });
const row = (desk: Page, name: string): Locator => list(desk).getByRole('link', { name: new RegExp(name) });
const names = (desk: Page) => () => list(desk).locator('li strong').allInnerTexts();
const count = (desk: Page) => textOf(desk.getByRole('navigation').getByRole('link', { name: /^Sessions/ }));

describe.skipIf(!inject('chromium'))('sessions as an inbox', () => {
  const shop = Shop.forThisFile();
  const tabs = tabsOn(shop);
  const operator = (name = 'Olga') => shop.as(name, ['operator']);
  const consoleOf = (name: string, path: string) => tabs.console(name, path, ['operator']);

  async function customer(name: string, reason?: string) {
    const api = await shop.as(name);
    const { id } = await api.post('/v1/sessions');
    const say = (text: string) => api.post(`/v1/sessions/${id}/messages`, { text });
    if (reason) {
      shop.model.will(calls('ask_for_person', { reason }), says('I have asked a colleague.'));
      await say('A person, please');
      await shop.settled();
    }
    return { id: id as string, say };
  }

  async function heldBy(holder: string, name: string) {
    const session = await customer(name);
    await (await operator(holder)).post(`/v1/sessions/${session.id}/takeover`);
    return session;
  }

  afterEach(async () => {
    const staff = await operator();
    for (const { id } of (await staff.get('/v1/sessions')).items)
      for (const action of ['takeover', 'release']) await staff.post(`/v1/sessions/${id}/${action}`);
  });

  it('counts, announces and marks those who wait, with the longest wait first', async () => {
    const [ada, cy] = [await heldBy('Olga', 'Ada'), await heldBy('Omar', 'Cy')];
    await customer('Bo', 'Wants a manager');
    const desk = await consoleOf('Olga', '/sessions');
    await expect.poll(count(desk)).toBe('Sessions 1');
    await catchNotices(desk);
    await desk.getByRole('link', { name: 'Holds' }).click();
    await cy.say('Omar, are you there?');
    await ada.say('It is <b>still</b> broken');
    await expect.poll(count(desk)).toBe('Sessions 2');
    await customer('Di', 'Asks about a recall');
    await expect.poll(() => desk.title()).toBe('(3) Console · Shop support');
    await expect
      .poll(() => desk.evaluate(`notices.map(({ title, body }) => title + ': ' + body)`))
      .toEqual(['Ada has replied: It is <b>still</b> broken', 'Di needs a person: Asks about a recall']);

    await desk.evaluate(`notices[0].dispatchEvent(new Event('click'))`);
    await log(desk).getByText('It is <b>still</b> broken').waitFor();
    await expect.poll(names(desk)).toEqual(['Bo', 'Cy', 'Ada', 'Di']);
    expect(await textOf(row(desk, 'Bo'))()).toMatch(
      /^Bo Waited .*min Agent: I have asked a colleague\. Wants a manager Needs a person$/,
    );
    expect(await textOf(row(desk, 'Ada'))()).toMatch(/Customer: It is <b>still<\/b> broken Waits for a reply With you/);
    expect(await list(desk).getByLabel('Unread').count()).toBe(4);
    await desk.evaluate(`document.hasFocus = () => true; dispatchEvent(new Event('focus'))`);
    await row(desk, 'Ada').getByLabel('Unread').waitFor({ state: 'detached' });
    await row(desk, 'Bo').click();
    await row(desk, 'Bo').getByLabel('Unread').waitFor({ state: 'detached' });
    await inspect(desk, 'inbox-session');

    await desk.goto(`${shop.url}/console/sessions`);
    await expect.poll(() => list(desk).getByLabel('Unread').count()).toBe(2);
    await inspect(desk, 'inbox');
    await button(desk, 'For me').click();
    await expect.poll(names(desk)).toEqual(['Bo', 'Ada', 'Di']);
    await row(desk, 'Ada').click();
    await write(desk, 'A new one is on its way.', REPLY);
    await expect.poll(names(desk)).toEqual(['Bo', 'Di']);
    await expect.poll(count(desk)).toBe('Sessions 2');
  });

  it('finds a session from one box, and keeps the filters through a reload and a visit on a phone', async () => {
    const [eve, fay] = [await heldBy('Olga', 'Evelyn'), await heldBy('Olga', 'Fay')];
    await fay.say('The code 10%25 & more fails');
    const desk = await consoleOf('Olga', '/sessions');
    for (const [words, name] of [
      ['evelyn', 'Evelyn'],
      [fay.id, 'Fay'],
      [eve.id, 'Evelyn'],
      ['10%25 &', 'Fay'],
    ] as const) {
      await desk.getByLabel(SEARCH).fill(words);
      await expect.poll(names(desk)).toEqual([name]);
    }
    await desk.getByText('More filters').click();
    await desk.getByLabel('Agent').fill('Triage');
    await button(desk, 'With a person').click();
    await desk.setViewportSize(PHONE);
    await row(desk, 'Fay').click();
    await desk.reload();
    await desk.locator('.back').click();
    await expect.poll(names(desk)).toEqual(['Fay']);
    expect(await desk.getByLabel(SEARCH).inputValue()).toBe('10%25 &');
    expect(await button(desk, 'With a person').getAttribute('aria-pressed')).toBe('true');
    await desk.getByText('More filters (1)').waitFor();
  });

  it('keeps a draft through another session, a reload and a reply that never arrived, until sign-out', async () => {
    const [gil] = [await heldBy('Olga', 'Gil'), await heldBy('Olga', 'Hal')];
    const desk = await consoleOf('Olga', `/sessions/${gil.id}`);
    const draft = () => desk.getByLabel(REPLY).inputValue();
    await desk.getByLabel(REPLY).fill('Dear Gil');
    await row(desk, 'Hal').click();
    await expect.poll(draft).toBe('');
    await row(desk, 'Draft').click();
    await expect.poll(draft).toBe('Dear Gil');
    await desk.route('**/replies', (route) => route.abort());
    await desk.getByLabel(REPLY).press('Enter');
    await desk.getByText('Sending: Dear Gil').waitFor();
    await desk.reload();
    await expect.poll(draft).toBe('Dear Gil');
    await button(desk, 'Sign out').click();
    expect(await desk.evaluate('JSON.stringify(localStorage)')).not.toContain('Dear Gil');
  });

  it('does not double a reply that arrived just before a reload', async () => {
    const ida = await heldBy('Olga', 'Ida');
    const desk = await consoleOf('Olga', `/sessions/${ida.id}`);
    await desk.route('**/replies', (route) => route.fetch(), { times: 1 });
    await desk.getByLabel(REPLY).fill('It ships today');
    await desk.getByLabel(REPLY).press('Enter');
    const stored = desk.getByRole('log').getByText('It ships today');
    await stored.waitFor();
    await desk.reload();
    await desk.getByText('it may have arrived').waitFor();
    await Promise.all([desk.waitForResponse('**/replies'), desk.getByLabel(REPLY).press('Enter')]);
    await desk.reload();
    await stored.first().waitFor();
    expect(await stored.count()).toBe(1);
  });

  it('asks before taking a session from a colleague, who keeps their draft', async () => {
    const { id } = await heldBy('Omar', 'Ivy');
    const omar = await consoleOf('Omar', `/sessions/${id}`);
    await omar.getByLabel(REPLY).fill('Half a thought');
    const olga = await consoleOf('Olga', `/sessions/${id}`);
    const asked: string[] = [];
    olga.on('dialog', (dialog) => void (asked.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
    await button(olga, 'Take over…').click();
    expect(await olga.getByLabel(REPLY).count()).toBe(0);
    expect((await (await operator()).get(`/v1/sessions/${id}`)).operator.name).toBe('Omar');
    await button(olga, 'Take over…').click();
    expect(await olga.getByLabel(REPLY).inputValue()).toBe('');
    expect(asked).toEqual(Array(2).fill('Omar has this session. Take it over from them?'));
    await omar.getByText('Olga has this session. Take it over to send your draft.').waitFor();
    expect(await omar.getByLabel(REPLY).inputValue()).toBe('Half a thought');
    expect(await button(omar, 'Send').isDisabled()).toBe(true);
  });

  it('offers to have the agent answer a message that is left open at the hand-back', async () => {
    const { id, say } = await heldBy('Olga', 'Jo');
    await say('And where is my parcel?');
    const desk = await consoleOf('Olga', `/sessions/${id}`);
    await desk.getByLabel('Agent to hand back to').selectOption('Billing');
    await button(desk, 'Hand back').click();
    await button(desk, 'Keep the session').click();
    await button(desk, 'Hand back').click();
    await desk.getByRole('dialog').getByText('And where is my parcel?').waitFor();
    await inspect(desk, 'inbox-hand-back');
    shop.model.will(says('It left on Monday.'));
    await button(desk, 'Have Billing answer it').click();
    await expect.poll(textOf(log(desk))).toMatch(/Olga handed back Billing It left on Monday\.$/);
  });

  it.each([
    ['is disabled', 'Kim', { disabled: true }, 'their account was disabled'],
    ['loses the role', 'Lee', { roles: ['reviewer'] }, 'they are no longer an operator'],
  ])('asks for a person again when the operator %s', async (_when, name, change, why) => {
    const admin = await shop.as('Root', ['admin']);
    const invitation = { email: `${name}@staff.example`, name: 'Pat', roles: ['operator'] };
    const { account, path } = await admin.post('/v1/users', invitation);
    const pat = new Browser(shop.url);
    await pat.request('POST', '/v1/auth/accept', { invitation: path.split('=')[1], password: 'long enough to pass' });
    const { id } = await customer(name);
    await pat.request('POST', `/v1/sessions/${id}/takeover`);
    await admin.request('PATCH', `/v1/users/${account.id}`, { roles: ['operator', 'finance'] });
    const [chat, desk] = [await tabs.chat(name, `/?c=${id}`), await consoleOf('Olga', `/sessions/${id}`)];
    await button(desk, 'Take over…').waitFor();
    await chat.getByText('You are talking with a person.').waitFor();

    await admin.request('PATCH', `/v1/users/${account.id}`, change);
    await expect.poll(count(desk)).toBe('Sessions 1');
    await expect.poll(textOf(row(desk, name))).toContain(`Pat had this session, and ${why}. Needs a person`);
    await chat.getByText('You are talking with a person.').waitFor({ state: 'detached' });
    await button(desk, 'Take over').click();
    await chat.getByText('You are talking with a person.').waitFor();
  });

  it('catches up on what happened while its socket was away', async () => {
    const { say } = await heldBy('Olga', 'Max');
    const desk = await consoleOf('Olga', '/sessions');
    await row(desk, 'Max').waitFor();
    await desk.context().setOffline(true);
    await desk.getByText('What you see may be out of date.').waitFor();
    await say('Hello?');
    await desk.context().setOffline(false);
    await expect.poll(count(desk)).toBe('Sessions 1');
    await row(desk, 'Max').getByLabel('Unread').waitFor();
  });
});
