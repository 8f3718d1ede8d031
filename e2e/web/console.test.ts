import { text } from 'node:stream/consumers';
import type { Route } from 'playwright-core';
import { describe, expect, inject, it } from 'vitest';
import { calls, says } from '../support/fake-model.js';
import { button, card, log, inspect, tabsOn, textOf, write } from './browser.js';
import { refunds, Shop } from './shop.js';

describe.skipIf(!inject('chromium'))('the console', () => {
  const shop = Shop.forThisFile();
  const tabs = tabsOn(shop);
  const openCard = (user: string, { id }: { id: string }, roles?: string[]) =>
    tabs.console(user, `/cards/${id}`, roles);

  it('gives the model the reason for a rejection, and keeps the note among staff', async () => {
    const raised = await shop.raiseCard(
      'Customer 1',
      'Refund $30 on A-1',
      refunds('A-1', 30),
      says('I cannot refund that.'),
    );
    const [desk, chat] = [
      await openCard('Reviewer 1', raised),
      await tabs.chat('Customer 1', `/?c=${raised.sessionId}`),
    ];
    await button(desk, 'Reject…').click();
    await desk.getByLabel('Reason for the model').fill('Past the return window');
    await desk.getByLabel('Staff-only note').fill('Third attempt this week');
    await inspect(desk, 'card-reject');
    await button(desk, 'Reject').click();

    await expect.poll(textOf(log(chat))).toMatch(/Not approved Triage I cannot refund that\.$/);
    await expect
      .poll(textOf(card(desk)))
      .toMatch(/Reviewer 1 rejected it\..*Staff-only note: Third attempt this week$/);
    expect(shop.model.lastSeen).toContain('Past the return window');
    expect(shop.model.lastSeen).not.toContain('Third attempt');
  });

  it('runs an edit only once two reviewers have read and approved it', async () => {
    const raised = await shop.raiseCard('Customer 2', 'Refund $1400 on B-1', refunds('B-1', 1400), says('Done.'));
    const finance = ['reviewer', 'finance'];
    const first = await openCard('Reviewer 1', raised, finance);
    await card(first).waitFor();
    const second = await openCard('Reviewer 2', raised, finance);
    await card(first).getByText('Reviewer 2 is looking').waitFor();
    await card(second).getByText('Reviewer 1 is looking').waitFor();
    await button(second, 'Claim').click();
    await first.reload();
    await card(first).getByText('Reviewer 2 has claimed this').waitFor();

    await button(first, 'Edit…').click();
    await first.getByLabel('Amount').fill('2000');
    await button(first, 'Approve with changes').click();
    await expect.poll(textOf(first.getByRole('alert'))).toContain('"too-large" denies');
    await first.getByLabel('Amount').fill('1200.5');
    await first.getByLabel('Notify').selectOption('No');
    await button(first, 'Not set. Give it a value').click();
    await first.getByLabel('Memo').fill('Agreed by phone');
    await inspect(first, 'card-edit');
    await button(first, 'Approve with changes').click();
    await expect.poll(textOf(card(first))).toMatch(/1 of 2 approvals.*It needs another reviewer/);

    await expect
      .poll(textOf(second.getByRole('alert')))
      .toContain('edited while you had it open. Amount: 1400 to 1200.5');
    await inspect(second, 'card-edited');
    expect(await button(second, 'Approve').count()).toBe(0);
    await button(second, 'I have read it again').click();
    expect(await textOf(card(second))()).toContain('Amount 1200.5 A reviewer');
    await inspect(second, 'card-quorum');
    await button(second, 'Approve').click();
    await expect.poll(textOf(card(first))).toContain('Reviewer 1 and Reviewer 2 approved it. The call: Ran');
    await shop.settled();
    expect(shop.model.lastSeen.replaceAll('\\', '')).toContain(
      'Refunded {"order":"B-1","amount":1200.5,"payment":"card_4242","notify":false,"memo":"Agreed by phone"}',
    );
  });

  it('edits a list of records', async () => {
    const items = ['lamp', 'desk'].map((sku) => ({ sku, count: 1 }));
    const desk = await openCard(
      'Reviewer 1',
      await shop.raiseCard('Customer 2', 'Send the desk', calls('reship', { items }), says('Sent.')),
    );
    await button(desk, 'Edit…').click();
    await desk.getByRole('group', { name: 'Item 1' }).getByRole('button', { name: 'Remove' }).click();
    await button(desk, 'Add an item').click();
    const added = desk.getByRole('group', { name: 'Item 2' });
    await added.getByLabel('Sku').fill('legs');
    await added.getByLabel('Count').fill('4');
    await inspect(desk, 'card-edit-list');
    await button(desk, 'Approve with changes').click();
    await log(desk).getByText('Sent.').waitFor();
    expect(shop.model.lastSeen).toContain('Sending 1 desk and 4 legs.');
  });

  it('edits what the model wrote, and sends no number that would be rounded', async () => {
    const credit = calls('credit', { account: 1, amount: '12.50', memo: 'a delay' });
    const desk = await openCard('Reviewer 1', await shop.raiseCard('Customer 2', 'Credit me', credit, says('Done.')));
    await button(desk, 'Edit…').click();
    expect(await desk.getByLabel('Amount').inputValue()).toBe('12.50');
    await desk.getByLabel('Account').fill('7300000000000000123');
    await button(desk, 'Approve with changes').click();
    expect(await desk.evaluate('document.activeElement.validationMessage')).toContain('cannot be held exactly');
    await desk.getByLabel('Account').fill('73');
    await button(desk, 'Approve with changes').click();
    await log(desk).getByText('Done.').waitFor();
    expect(shop.model.lastSeen).toContain('Credited 1250 cents to 73 for a delay.');
  });

  it('tells the loser of a race who decided', async () => {
    const raised = await shop.raiseCard(
      'Customer 3',
      'Refund C-1',
      refunds('C-1', 10),
      says('It was refunded last week.'),
    );
    const [loser, winner] = [await openCard('Reviewer 1', raised), await openCard('Reviewer 2', raised)];
    await loser.route('**/decisions', async (route) => {
      await button(winner, 'Respond…').click();
      await winner.getByLabel('Answer for the model').fill('Already refunded by hand');
      await button(winner, 'Respond').click();
      await card(winner).getByRole('status').waitFor();
      await route.continue();
    });
    await button(loser, 'Approve').click();
    await expect
      .poll(textOf(loser.getByRole('alert')))
      .toMatch(/^Reviewer 2 answered .* your decision was not recorded\.$/);
    await shop.settled();
    expect(shop.model.lastSeen).toContain('Already refunded by hand');
  });

  it('shows what changed when a card goes out of date', async () => {
    const late = await shop.raiseCard('Customer 4', 'Refund D-1', refunds('D-1', 20));
    const desk = await openCard(
      'Reviewer 1',
      await shop.raiseCard('Customer 4', 'Refund D-1', refunds('D-1', 70), says('Done.')),
    );
    await button(desk, 'Approve').click();
    await desk.waitForURL(`**/${late.id}`);
    await card(desk)
      .getByRole('heading', { name: /Refund \$20/ })
      .waitFor();
    await shop.settled();
    await button(desk, 'Approve').click();
    await desk.getByRole('link', { name: 'Open the card that follows it' }).click();
    await expect.poll(textOf(card(desk))).toMatch(/This replaces an earlier card.*Refunded so far: 0 to 70/);
    await inspect(desk, 'card-replaces');
    await (await shop.as('Customer 4')).post(`/v1/sessions/${late.sessionId}/cancel`);
  });

  it('settles an unknown outcome, withheld text and a spot check', async () => {
    await shop.raiseCard('Customer 5', 'Send a gift for E-1', calls('send_gift', { order: 'E-1' }));
    await shop.raiseCard('Customer 7', 'My password is hunter2');
    await shop.raiseCard('Customer 8', 'I like tea', calls('add_note', { text: 'Likes tea' }), says('Noted.'));
    const desk = await tabs.console('Reviewer 1');

    await desk.getByRole('link', { name: /Outcome unknown/ }).click();
    await expect.poll(textOf(card(desk))).toContain('nobody knows whether it took effect');
    await inspect(desk, 'card-unknown');
    shop.model.will(says('It is on its way.'));
    await button(desk, 'Mark as done…').click();
    await desk.getByLabel('Result for the model').fill('Parcel 77');
    await button(desk, 'Mark as done').click();
    await expect.poll(() => shop.model.lastSeen).toContain('Parcel 77');

    await expect.poll(textOf(card(desk))).toMatch(/It may hold a secret.*My password is hunter2/);
    await inspect(desk, 'card-content');
    await button(desk, 'Block it').click();
    await expect.poll(textOf(desk.getByRole('main').getByRole('status'))).toContain('was held back Rejected');

    await button(desk, 'It was right').click();
    await expect.poll(textOf(card(desk))).toContain('Reviewer 1 approved it.');
  });

  it('shows how a cut-off call ended, runs it again, and marks it as failed', async () => {
    const raised = await shop.raiseCard('Customer 5', 'Collect E-2', calls('book_courier', { order: 'E-2' }));
    const desk = await openCard('Reviewer 1', raised);
    await expect.poll(textOf(card(desk))).toMatch(/The tool returned after all.*Booked as pickup 12/);
    await button(desk, 'Run it again…').click();
    await button(desk, 'Run it again').click();
    const staff = await shop.as('Operator 1', ['operator']);
    const pending = async () => (await staff.get(`/v1/approvals?sessionId=${raised.sessionId}&status=pending`)).items;
    await expect.poll(async () => (await pending()).some(({ id }: { id: string }) => id !== raised.id)).toBe(true);
    await desk.goto(`${shop.url}/console/cards/${(await pending())[0].id}`);

    shop.model.will(says('It could not be sent.'));
    await button(desk, 'Mark as failed…').click();
    await desk.getByLabel('Reason for the model').fill('No parcel was made');
    await button(desk, 'Mark as failed').click();
    await log(desk).getByText('It could not be sent.').waitFor();
    expect(shop.model.lastSeen).toContain('No parcel was made');
  });

  it('lets an operator take over, speak and hand back, and resend the webhook', async () => {
    const chat = await tabs.chat('Customer 9');
    shop.model.will(calls('ask_for_person', { reason: 'Wants a manager' }), says('I have asked a colleague.'));
    await write(chat, 'I want a manager');
    await log(chat).getByText('I have asked a colleague.').waitFor();

    const desk = await tabs.console('Operator 1', '/sessions', ['operator']);
    await button(desk, 'Need a person').click();
    await desk.getByRole('link', { name: /Customer 9.*Needs a person/ }).click();
    await button(desk, 'Take over').click();
    await write(desk, 'Hello, I am the manager.', 'Reply to the customer');
    await expect.poll(textOf(log(chat))).toContain('A person has joined Staff member Hello, I am the manager.');
    await write(chat, 'It is about my bill.');
    await log(desk).getByText('It is about my bill.').waitFor();
    await button(desk, 'All').click();
    await inspect(chat, 'chat-takeover');
    await inspect(desk, 'session');

    await desk.getByLabel('Agent to hand back to').selectOption('Billing');
    await button(desk, 'Hand back').click();
    await button(desk, 'Hand back without an answer').click();
    await log(chat).getByText('You are back with the assistant').waitFor();
    shop.model.will(says('Let us look at it.'));
    await write(chat, 'Hello again');
    await expect.poll(textOf(log(chat))).toMatch(/Billing Let us look at it\.$/);

    await desk.getByRole('link', { name: 'Settings' }).click();
    await expect.poll(textOf(desk.getByRole('listitem'))).toContain('session.taken_over Delivered');
    await inspect(desk, 'webhooks');
    await button(desk, 'Resend').click();
    await expect.poll(() => shop.received).toEqual(['/hook', '/hook']);
  });

  it('says when a view is loading, cannot be read or cannot be drawn, and tries again', async () => {
    const desk = await tabs.console('Operator 1', '', ['operator']);
    const held = new Promise<Route>((resolve) => void desk.route(/order=newest/, resolve, { times: 1 }));
    await desk.getByRole('link', { name: 'Audit' }).click();
    const request = await held;
    await desk.getByText('Loading…').waitFor();
    await request.fulfill({
      status: 403,
      contentType: 'application/problem+json',
      json: { code: 'forbidden', detail: 'Not now.' },
    });
    await expect.poll(textOf(desk.getByRole('alert'))).toBe('Not now. Try again');
    await inspect(desk, 'error');
    await button(desk, 'Try again').click();
    await desk.locator('.record').or(desk.getByText('No card has closed yet')).first().waitFor();

    // React logs what it has caught, which would fail the test.
    await desk.evaluate('console.error = () => {}; undefined');
    await desk.route('**/v1/statistics*', (route) => route.fulfill({ json: {} }), { times: 1 });
    await desk.getByRole('link', { name: 'Overview' }).click();
    await desk.getByText('This page could not be shown.').waitFor();
    await button(desk, 'Try again').click();
    await desk.getByRole('region', { name: 'Outcomes' }).waitFor();
  });

  it('lets an operator hold a tool, cancel a session and download the audit trail', async () => {
    const desk = await tabs.console('Operator 1', '/holds', ['operator']);
    await desk.locator('datalist [value="Billing.refund"]').waitFor({ state: 'attached' });
    await desk.getByLabel('Tool').fill('lookup_order');
    await desk.getByLabel('Reason').fill('The order system is being moved');
    await button(desk, 'Put on hold').click();
    await button(desk, 'Lift…').waitFor();
    await inspect(desk, 'holds');
    const { sessionId } = await shop.raiseCard('Customer 10', 'Where is I-1?', calls('lookup_order', { order: 'I-1' }));
    await button(desk, 'Lift…').click();
    await desk.getByLabel('Why').fill('It has moved');
    await button(desk, 'Lift').click();
    await desk.getByText('No tool is on hold').waitFor();

    await desk.getByRole('link', { name: /^Queue/ }).click();
    await inspect(desk, 'queue');
    await desk.getByRole('link', { name: /Lookup order/ }).click();
    await expect.poll(textOf(card(desk))).toContain('Deciding a card takes the reviewer role.');
    expect(await textOf(card(desk))()).toContain(
      'Operator 1 has put this tool on hold: “The order system is being moved”',
    );
    await desk.getByRole('link', { name: 'Open the session' }).click();
    desk.once('dialog', (dialog) => void dialog.accept());
    await button(desk, 'Cancel its work…').click();
    await expect.poll(textOf(log(desk))).toContain('Card for a call Withdrawn');

    await desk.getByRole('link', { name: 'Audit trail' }).click();
    expect(await desk.getByLabel('Session id').inputValue()).toBe(sessionId);
    await expect
      .poll(textOf(desk.getByRole('listitem')))
      .toMatch(/^Lookup order The request was withdrawn\. Triage for Customer 10/);
    await inspect(desk, 'audit');
    for (const [label, name] of [
      ['One row for each action (CSV)', 'actions.csv'],
      ['Every event (CSV)', 'audit.csv'],
      ['Every event (JSON Lines)', 'audit.jsonl'],
    ] as const) {
      const [download] = await Promise.all([desk.waitForEvent('download'), button(desk, label).click()]);
      expect(download.suggestedFilename()).toBe(name);
      expect(await text(await download.createReadStream())).toContain('lookup_order');
    }
    await button(desk, 'Holds, people, keys and lessons').click();
    await desk.reload();
    await expect
      .poll(textOf(desk.getByRole('listitem')))
      .toMatch(
        /^Operator 1 lifted the hold on lookup_order Why: It has moved .* put lookup_order on hold Why: The order/,
      );
    await inspect(desk, 'audit-changes');
  });
});
