import type { Page } from 'playwright-core';
import { describe, expect, inject, it } from 'vitest';
import { calls, type ModelRequest, refuses, type Reply, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { button, inspect, tabsOn, textOf } from './browser.js';
import { Shop } from './shop.js';

const STAFF = ['operator', 'reviewer'];
const isDown = refuses(503, { 'retry-after': '600' }, { message: 'Overloaded. <img src=x>' });

/** Neither is a whole number of hours from UTC, and in one of them midnight is hours away. */
const ZONE = ['Australia/Darwin', 'Pacific/Marquesas'][new Date().getUTCHours() < 12 ? 0 : 1];
const today = (): string => new Date().toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: ZONE });

function reacts({ messages }: ModelRequest): Reply {
  if (!contentOf(messages[0]).includes('You are Billing')) return says(JSON.stringify({ pass: true, reason: 'Fine.' }));
  const amount = Number(/^Refund (\d+)/.exec(contentOf(messages.at(-1)))?.[1]);
  return amount ? calls('refund', { amount }) : says('That is all.');
}

describe.skipIf(!inject('chromium'))('a day of twelve refunds', () => {
  const shop = Shop.forThisFile({ config: 'overview.config.ts' });
  const tabs = tabsOn(shop);
  const sessions = new Map<number, string>();
  const region = (page: Page, name: string) => textOf(page.getByRole('region', { name, exact: true }));
  const main = (page: Page) => textOf(page.getByRole('main'));

  async function refund(amount: number, decision?: string, edit?: object): Promise<void> {
    const card = await shop.raiseCard(`Customer ${amount}`, `Refund ${amount}`);
    if (card) sessions.set(amount, card.sessionId);
    if (!decision) return;
    const reviewer = await shop.as('Reviewer 1', STAFF);
    const { digest } = await reviewer.get(`/v1/approvals/${card.id}`);
    if (decision === 'cancel') await reviewer.post(`/v1/sessions/${card.sessionId}/cancel`);
    else await reviewer.post(`/v1/approvals/${card.id}/decisions`, { decision, digest, arguments: edit });
    await shop.settled();
  }

  async function openOverview(): Promise<Page> {
    const desk = await tabs.console('Operator 1', '/overview', STAFF);
    await desk.locator('.tiles').waitFor();
    await (await desk.context().newCDPSession(desk)).send('Emulation.setTimezoneOverride', { timezoneId: ZONE ?? '' });
    await desk.reload();
    return desk;
  }

  async function openFork(amount: number): Promise<Page> {
    const desk = await tabs.console('Operator 1', `/sessions/${sessions.get(amount)}`, STAFF);
    await button(desk, 'Timeline').click();
    await desk.getByText('Gate for').first().click();
    await button(desk, 'Run again from here…').click();
    return desk;
  }

  /** Twelve proposals and eight answers: twenty model calls. The later tests go on from this day. */
  async function playTheDay(): Promise<void> {
    shop.model.otherwise = reacts;
    for (const amount of [10, 20, 13]) await refund(amount, 'approve');
    await refund(40, 'approve', { amount: 30 });
    for (const amount of [500, 600]) await refund(amount, 'reject');
    await refund(700, 'cancel');
    for (const amount of [5000, 6000, 71, 72, 73]) await refund(amount);
  }

  it('counts what ran, failed, was stopped and is open, on the viewer’s own day', async () => {
    await playTheDay();
    const desk = await openOverview();
    await expect.poll(main(desk)).toContain(`in your time zone (${ZONE})`);
    expect(await main(desk)()).toContain('Tool calls 12 3 ran, 1 failed, 5 stopped, 3 open Cost €10.00');
    expect(await region(desk, 'Tools')()).toContain('Calls Ran Failed Stopped Open refund 12 3 1 5 3');
    expect(await region(desk, 'Cards by rule')()).toContain('Cards Decided Lapsed Open refunds 10 6 1 3');
    expect(await region(desk, 'Decisions by rule')()).toContain('refunds 4 of 6 17%');
    expect(await region(desk, 'Runs over time')()).toMatch(new RegExp(`Peak: \\d+ on ${today()}, \\d+:00`));

    for (const range of ['7 days', '30 days']) {
      await button(desk, range).click();
      await expect.poll(region(desk, 'Runs over time')).toMatch(new RegExp(`Peak: 12 on ${today()} .* ${today()}$`));
    }
    await button(desk, 'Today').click();
    await expect.poll(main(desk)).toContain(`Since ${today()}, 12:00 AM`);
  });

  it('labels each of that day’s cards with what became of it, and finds one in a single search', async () => {
    const desk = await tabs.console('Operator 1', '/audit', STAFF);
    const labels = () => desk.locator('.record > .badge').allInnerTexts();
    const ran = 'Approved · Ran';
    await expect
      .poll(labels)
      .toEqual(['Withdrawn', 'Rejected', 'Rejected', ran, 'Approved · Ran and failed', ran, ran]);
    await desk.getByRole('searchbox').fill('$30 reviewer 1');
    await expect
      .poll(textOf(desk.locator('.record')))
      .toMatch(/^Refund Reviewer 1 approved it\..*40 to 30.*Customer 40.*Ran$/);
    await desk.getByRole('link', { name: /^Queue/ }).click();
    await expect.poll(() => desk.locator('.list li strong').count()).toBe(3);

    const actions = await (await shop.as('Operator 1', STAFF)).request('GET', '/v1/audit/actions?format=csv');
    const outcomes = actions.text.match(/(?<=")(ok|error|rejected|withdrawn|denied|open)(?=","call_)/g);
    expect(outcomes?.join()).toBe('ok,ok,error,ok,rejected,rejected,withdrawn,denied,denied,open,open,open');
  });

  it('shows no figures under a range that has not been read', async () => {
    const desk = await openOverview();
    await desk.locator('.tiles').waitFor();
    await desk.route('**/v1/statistics*', () => undefined);
    for (const range of ['Last hour', '24 hours']) {
      await button(desk, range).click();
      await desk.getByRole('button', { name: range, pressed: true }).waitFor();
      expect(await desk.locator('.tiles').count()).toBe(0);
    }
  });

  it('shows a fork’s replayed calls, its edit and whose instructions it replaced, and keeps it across tabs', async () => {
    const desk = await openFork(40);
    await desk.getByLabel('Other instructions for Billing').fill('You are Billing, and brief.');
    let finish = () => {};
    shop.model.will({ ...calls('refund', { amount: 40 }), heldUntil: new Promise((resolve) => (finish = resolve)) });
    await button(desk, 'Run the fork').click();
    await button(desk, 'Transcript').click();
    await button(desk, 'Timeline').click();
    await button(desk, 'Running…').waitFor();
    finish();
    const verdict = 'The agents did the same. With other instructions for Billing. 110 tokens · €1.00';
    await expect.poll(region(desk, 'Comparison')).toContain(verdict);
    const side = (name: string) => textOf(desk.getByRole('group', { name }).first())();
    expect(await side('What happened')).toMatch(/refund Ran Amount 40 It was edited on its card Amount ?: 40 to 30/);
    expect(await side('The fork')).toMatch(/refund Replayed: succeeded Amount 40 .*edit.* Amount ?: 40 to 30/);
    await inspect(desk, 'fork-of-an-edit');

    await desk.getByRole('link', { name: 'Overview' }).click();
    await desk.goBack();
    await button(desk, 'Timeline').click();
    await expect.poll(region(desk, 'Comparison')).toContain(verdict);
    expect(await desk.getByLabel('Other instructions').inputValue()).toBe('You are Billing, and brief.');
  });

  it('gives a fork one verdict where the call is still open, and the cause where the provider is down', async () => {
    const desk = await openFork(71);
    await desk.getByLabel('Another model').fill('unlisted');
    await button(desk, 'Run the fork').click();
    await expect.poll(region(desk, 'Comparison')).toMatch(/^The agents agree as far as .* 55 tokens · no price set/);
    expect(await region(desk, 'Comparison')()).not.toMatch(/diverged|did the same/);

    shop.model.will(isDown);
    await button(desk, 'Run the fork').click();
    await expect.poll(region(desk, 'Comparison')).toMatch(/^The fork could not be run\..*Overloaded\. <img src=x>/);
    expect(await region(desk, 'Comparison')()).not.toMatch(/another way|First difference/);
    await inspect(desk, 'fork-in-an-outage');
  });

  it('scores only the trials that ran, and adds evals and forks to the cost', async () => {
    const desk = await tabs.console('Operator 1', '/evals/results', STAFF);
    shop.model.otherwise = isDown;
    await button(desk, 'Run the committed cases').click();
    await expect.poll(main(desk)).toMatch(/Did not finish.*No trial could be run\..*Overloaded/);
    expect(await main(desk)()).not.toMatch(/\d%|passed/);
    await inspect(desk, 'results-in-an-outage');

    const before = shop.model.requests.length;
    shop.model.will(isDown).otherwise = reacts;
    await button(desk, 'Run the committed cases').click();
    await expect.poll(main(desk)).toMatch(/of 5 trials passed, 1 not run.*These scores leave out 1 trial/);
    const paid = shop.model.requests.length - before - 1;

    await desk.getByRole('link', { name: 'Overview' }).click();
    const euros = (modelCalls: number): string => `€${(modelCalls / 2).toFixed(2)}`;
    await expect
      .poll(region(desk, 'Costs'))
      .toContain(
        `Conversations 1,100 €10.00 The advisor 0 €0.00 Evals ${55 * paid} ${euros(paid)} Forks 165 at least €1.00 ` +
          `Learning 0 €0.00 In all ${(55 * (23 + paid)).toLocaleString('en')} at least ${euros(22 + paid)} ` +
          'No price was set for 55 tokens (unlisted).',
      );
    await inspect(desk, 'overview-of-a-known-day');
  });
});
