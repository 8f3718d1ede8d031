import type { Locator, Page } from 'playwright-core';
import { afterEach, describe, expect, inject, it } from 'vitest';
import { apiAt } from '../support/api.js';
import { calls, handsTo, refuses, says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { button, card, catchNotices, inspect, PHONE, tabsOn, textOf } from './browser.js';
import { refunds, Shop } from './shop.js';

const PASSWORD = 'a-password-for-these-tests';

const LAPTOP = { width: 1366, height: 650 };

/** How many of these can be seen whole without scrolling: each has its top and its bottom edge on screen, uncovered. */
function countInView(parts: Locator): () => Promise<number> {
  return () =>
    parts.evaluateAll(
      (all) =>
        all.filter((part) => {
          const { x, width, top, bottom } = part.getBoundingClientRect();
          return [top + 1, bottom - 1].every((y) =>
            part.contains(part.ownerDocument.elementFromPoint(x + width / 2, y)),
          );
        }).length,
    );
}

describe.skipIf(!inject('chromium'))('a day in the console', () => {
  const shop = Shop.forThisFile({ hasProvider: true });
  const tabs = tabsOn(shop);
  const headlines = (page: Page) => () => page.locator('.list li strong').allInnerTexts();
  const heading = (page: Page) => textOf(card(page).getByRole('heading', { level: 1 }));

  afterEach(async () => {
    await shop.settled();
    const staff = await shop.as('Operator 1', ['operator']);
    for (const { id } of (await staff.get('/v1/sessions?status=waiting')).items)
      await staff.post(`/v1/sessions/${id}/cancel`);
  });

  it('makes the first admin, who invites a reviewer and makes and revokes a key', async () => {
    const desk = await tabs.open(shop.setupPath);
    await desk.getByLabel('Email').fill('<admin@example.com>');
    await desk.getByLabel('Name').fill('Admin 1');
    await desk.getByLabel('Password').fill(PASSWORD);
    await inspect(desk, 'setup');
    await button(desk, 'Save and sign in').click();
    await desk.getByRole('link', { name: 'Settings' }).click();
    await desk.getByLabel('Email').fill('admin@example.com');
    await button(desk, 'Invite').click();
    await expect
      .poll(textOf(desk.locator('.field:has([aria-invalid])')))
      .toBe('Email That email has an account already. It can be given a new link.');
    await desk.getByLabel('Email').fill('Rae <reviewer@example.com>,');
    await button(desk, 'Invite').click();
    const link = await desk.locator('.secret').innerText();
    const invited = desk.getByRole('listitem').filter({ hasText: 'reviewer@example.com' });
    await invited.getByRole('button', { name: 'Roles…' }).click();
    await invited.getByLabel('Roles').fill('reveiwer');
    await invited.getByText('No rule lists “reveiwer”').waitFor();
    await inspect(desk, 'unknown-role');
    await invited.getByLabel('Roles').fill('reviewer');
    await invited.getByRole('button', { name: 'finance' }).click();
    await invited.getByLabel('Why').fill('Joins the finance team');
    await button(desk, 'Save').click();
    await invited.getByText('reviewer, finance').waitFor();
    await inspect(desk, 'people');

    await desk.getByRole('link', { name: 'Keys' }).click();
    await desk.getByLabel('Label').fill('Nightly report');
    await desk.getByLabel('Roles').fill('admin');
    await button(desk, 'Make a key').evaluate((make) => [make.click(), make.click()]);
    const program = apiAt(shop.url, await desk.locator('.secret').innerText());
    expect((await program.get('/v1/me')).roles).toEqual(['admin']);
    await inspect(desk, 'keys');
    expect((await program.get('/v1/keys')).items).toHaveLength(1);
    await button(desk, 'Revoke…').click();
    await inspect(desk, 'revoke');
    await button(desk, 'Revoke').click();
    await desk.getByText('Revoked').waitFor();
    expect((await program.request('GET', '/v1/me')).status).toBe(401);
    await desk.getByRole('link', { name: 'History' }).click();
    await expect
      .poll(textOf(desk.getByRole('listitem')))
      .toMatch(/^Admin 1 revoked the key “Nightly report”.*gave reviewer@example.com the role finance Why: Joins/);

    const other = await tabs.open('/console');
    await expect.poll(textOf(other.getByRole('banner'))).toContain('Admin 1');
    await desk.goto(link);
    await desk.getByLabel('Name').fill('Reviewer 1');
    await desk.getByLabel('Password').fill(PASSWORD);
    await button(desk, 'Save and sign in').click();
    await desk.getByText('Nothing is waiting').waitFor();
    expect(await desk.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual([
      'Queue',
      'Overview',
      'Holds',
      'Evals',
      'Settings',
    ]);
    // The tabs share one cookie, so the other must not go on showing the admin.
    await expect.poll(textOf(other.getByRole('banner'))).toContain('Reviewer 1');
    await button(desk, 'Sign out').click();
    await other.getByLabel('Password').waitFor();
    await other.goto(link);
    await other.getByText('This link has been used or has expired.').waitFor();
    expect(await other.getByLabel('Password').count()).toBe(0);
    await desk.getByLabel('Email').fill('reviewer@example.com');
    await desk.getByLabel('Password').fill('not the password');
    await button(desk, 'Sign in').click();
    await desk.getByRole('alert').waitFor();
    await inspect(desk, 'staff-sign-in');
    await desk.getByLabel('Password').fill(PASSWORD);
    await button(desk, 'Sign in').click();
    await expect.poll(textOf(desk.getByRole('banner'))).toContain('Reviewer 1');
  });

  it('signs in at the identity provider, and comes back to the page that was asked for', async () => {
    const desk = await tabs.open('/console/holds');
    await button(desk, 'Continue with single sign-on').click();
    await desk.getByText('No tool is on hold').waitFor();
    expect(await textOf(desk.getByRole('banner'))()).toContain('Reviewer 3');
  });

  it('works through the queue by keyboard alone, most urgent first', async () => {
    await shop.raiseCard('Customer 1', 'Refund $10 on K-1', refunds('K-1', 10));
    await shop.raiseCard('Customer 2', 'Refund $20 on K-2', refunds('K-2', 20));
    await shop.raiseCard('Customer 3', 'Refund $1200 on K-3', refunds('K-3', 1200));
    const desk = await tabs.console('Reviewer 1', '', ['reviewer', 'finance']);
    const press = (key: string) => desk.keyboard.press(key);
    await expect.poll(textOf(desk.getByRole('listitem'))).toMatch(/^Refund \$1200 .*3 h \d+ min left.*\$10 .*\$20 /);
    await press('?');
    await desk.getByRole('dialog', { name: 'Shortcuts' }).waitFor();
    await inspect(desk, 'key-help');
    await press('Escape');
    for (const [key, amount] of [
      ['j', 1200],
      ['j', 10],
      ['k', 1200],
    ] as const) {
      await press(key);
      await expect.poll(heading(desk)).toContain(`$${amount} `);
    }
    await press('a');
    await press('Control+Enter');
    await expect.poll(heading(desk)).toContain('$10 ');
    await card(desk).and(desk.locator(':focus')).waitFor();
    await inspect(desk, 'next-card');

    shop.model.will(says('I cannot refund that.'));
    await press('e');
    await desk.getByLabel('Amount').waitFor();
    await press('Escape');
    await button(desk, 'Reject…').waitFor();
    await press('r');
    await desk.getByLabel('Reason for the model').waitFor();
    await desk.keyboard.type('Already paid');
    await press('Control+Enter');
    await expect.poll(heading(desk)).toContain('$20 ');
    await expect.poll(() => shop.model.lastSeen).toContain('Already paid');
    await press('c');
    await button(desk, 'Give up my claim').waitFor();
    await press('2');
    await desk.getByRole('region', { name: 'Agents' }).waitFor();
  });

  it('fits ten rows of the queue on a small laptop', async () => {
    for (let order = 1; order <= 11; order++)
      await shop.raiseCard(`Customer ${order}`, 'Refund it', refunds(`R-${order}`, order * 130));
    const desk = await tabs.console('Reviewer 1', '', ['reviewer', 'finance']);
    await desk.setViewportSize(LAPTOP);
    await desk.getByRole('link', { name: /R-11/ }).click();
    await button(desk, 'Claim').click();
    await desk.getByText('Reviewer 1 has it').waitFor();
    await expect.poll(countInView(desk.locator('.list li'))).toBeGreaterThanOrEqual(10);
  });

  it('keeps the buttons of a long card in view, on a laptop and on a phone, and says that there is more', async () => {
    const items = Array.from({ length: 12 }, (_item, index) => ({ sku: `part-${index}`, count: 1 }));
    const { id } = await shop.raiseCard('Customer 1', 'Send the parts again', calls('reship', { items }));
    const desk = await tabs.console('Reviewer 1', `/cards/${id}`);
    const choices = desk.getByRole('button', { name: /^(Approve|Edit…|Respond…|Reject…)$/ });
    for (const size of [LAPTOP, PHONE]) {
      await desk.setViewportSize(size);
      await card(desk).evaluate((scroller) => scroller.scrollTo(0, 0));
      await expect.poll(countInView(choices)).toBe(4);
      await button(desk, 'More below').click();
      expect(await card(desk).evaluate((scroller) => scroller.scrollTop)).toBeGreaterThan(0);
      await card(desk).evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
      await button(desk, 'More below').waitFor({ state: 'detached' });
      await button(desk, 'Edit…').click();
      await expect.poll(countInView(button(desk, 'Approve with changes'))).toBe(1);
      await button(desk, 'Back').click();
    }
    await button(desk, 'Conversation').click();
    await expect.poll(countInView(choices.or(desk.getByText('Send the parts again')))).toBe(5);
    await inspect(desk, 'card-long');
  });

  it('announces an urgent card, and does not let it move the one under the pointer', async () => {
    await shop.raiseCard('Customer 1', 'Refund $10 on P-1', refunds('P-1', 10));
    const desk = await tabs.console('Reviewer 1', '', ['reviewer', 'finance']);
    await catchNotices(desk);
    await desk.getByRole('link', { name: /P-1/ }).hover();
    await shop.raiseCard('Customer 2', 'Refund $1100 on P-2', refunds('P-2', 1100));
    const [calm, urgent] = ['Refund $10 on order P-1', 'Refund $1100 on order P-2'];
    await expect.poll(headlines(desk)).toEqual([calm, urgent]);
    await expect.poll(() => desk.evaluate('notices.map(({ body }) => body)')).toEqual([urgent]);
    await desk.getByText('Pick a card').hover();
    await expect.poll(headlines(desk)).toEqual([urgent, calm]);
  });

  it('finds a session, shows its timeline, and counts it in the overview', async () => {
    const desk = await tabs.console('Operator 1', '/sessions', ['operator']);
    await desk.getByLabel('Search names, ids and messages').waitFor();
    await shop.raiseCard('Customer 4', 'Hello', refuses(400));
    const moves = [handsTo('Billing'), calls('lookup_order', { order: 'T-1' }), refunds('T-1', 25), says('Refunded.')];
    const { id } = await shop.raiseCard('Customer 5', 'The lamp of T-1 flickers', ...moves);
    await expect.poll(async () => (await headlines(desk)())[0]).toBe('Customer 5');
    await desk.keyboard.press('/');
    await desk.keyboard.type('FLICKERS');
    await expect.poll(headlines(desk)).toEqual(['Customer 5']);
    await desk.getByRole('link', { name: /Waiting/ }).click();
    await button(desk, 'Timeline').click();

    const reviewer = await shop.as('Reviewer 1', ['reviewer']);
    const { digest } = await reviewer.get(`/v1/approvals/${id}`);
    await reviewer.post(`/v1/approvals/${id}/decisions`, { decision: 'approve', digest });
    const timeline = desk.getByRole('region', { name: 'Timeline' });
    await expect
      .poll(textOf(timeline))
      .toMatch(
        /Run 1 Completed.*4 model calls · 220 tokens.*Triage handed off to Billing.*Gate for refund Review.*Reviewer 1 approved it.*Tool refund Ran/,
      );
    await timeline.getByText('50 in, 5 out').first().click();
    await expect
      .poll(textOf(timeline))
      .toMatch(/Sent.*User The lamp of T-1 flickers.*Received Calls transfer_to_Billing/);
    await inspect(desk, 'timeline');
    await desk.getByLabel('Search names, ids and messages').clear();
    await desk.getByText('More filters').click();
    await desk.getByLabel('Failure').selectOption('model_error');
    await expect.poll(headlines(desk)).toEqual(['Customer 4']);
    await desk.getByRole('link', { name: 'Sessions', exact: true }).click();
    await inspect(desk, 'sessions');

    await desk.getByRole('link', { name: 'Overview' }).click();
    await expect.poll(textOf(desk.getByRole('region', { name: 'Outcomes' }))).toContain('Failed: model error 1');
    await desk.getByRole('region', { name: 'Agents' }).getByText('1 handoff').waitFor();
    expect(await textOf(desk.getByRole('region', { name: 'Gates' }))()).toContain('2 reviewers · the finance role');
    await inspect(desk, 'overview');
    await desk.getByRole('region', { name: 'Gates' }).scrollIntoViewIfNeeded();
    if (process.env.ALL_SCREENSHOTS) await inspect(desk, 'overview-graph');
  });

  it('draws only the rows in view of a queue of 10,000 cards, and still filters them all', async () => {
    const raised = await shop.raiseCard('Customer 1', 'Refund $10 on L-1', refunds('L-1', 10));
    const items = Array.from({ length: 9999 }, (_item, index) => ({
      ...raised,
      id: `${raised.id}-${String(index).padStart(4, '0')}`,
      schema: null,
      preview: { summary: `Copy ${index}` },
    }));
    const desk = await tabs.open('/healthz');
    await desk.routeWebSocket(/socket\.io/, (socket) => {
      const server = socket.connectToServer();
      server.onMessage((message) => socket.send(String(message).replace('"nextCursor":null', '"nextCursor":"copies"')));
    });
    await desk.route(/cursor=copies/, (route) => route.fulfill({ json: { items, nextCursor: null } }));
    await desk.goto(`${shop.url}/console#token=${await tokenFor('Reviewer 1', ['reviewer'])}`);
    await expect.poll(() => desk.title()).toContain('(10000)');
    await desk.locator('.rows').evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await desk.getByText('Copy 9998').waitFor({ state: 'attached' });
    expect(await desk.getByRole('listitem').count()).toBeLessThan(40);
    await desk.getByRole('searchbox').fill('“cöpy”  5000 ');
    await expect.poll(headlines(desk)).toEqual(['Copy 5000']);
  });
});
