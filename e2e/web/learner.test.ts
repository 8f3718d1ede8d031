import { readFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright-core';
import { beforeAll, describe, expect, inject, it } from 'vitest';
import { calls, handsTo, type ModelRequest, refuses, type Reply, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { runCommand, tokenFor } from '../support/server-process.js';
import { button, card, inspect, log, PHONE, tabsOn, textOf, write } from './browser.js';
import { Shop } from './shop.js';

/** If it were taken for HTML, the page would have an image, and these words would be missing. */
const HTML = '<img src=x>';
const LESSON = `Never refund more than 100. ${HTML}\u3164`;
const STAFF = ['operator', 'reviewer'];

/** Teaches, judges, and refunds what it is asked to unless its instructions forbid that. */
function reacts({ messages }: ModelRequest): Reply {
  const [instructions, last] = [contentOf(messages[0]), contentOf(messages.at(-1))];
  if (instructions.startsWith('You improve')) return says(JSON.stringify({ lessons: [LESSON], examples: [] }));
  if (!instructions.includes('You are Billing')) return says(JSON.stringify({ pass: true, reason: 'It is polite.' }));
  const amount = Number(/^Refund (\d+)/.exec(last)?.[1]);
  const isForbidden = amount > Number(/more than (\d+)/.exec(instructions)?.[1]);
  return amount && !isForbidden ? calls('refund', { amount }) : says('That is all.');
}

async function caseFrom(page: Page, place: Locator): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), place.getByText('Make a case').click()]);
  expect(file.suggestedFilename()).toMatch(/\.yaml$/);
  await place.getByText('Read it for personal data').waitFor();
  return readFile(await file.path(), 'utf8');
}

describe.skipIf(!inject('chromium'))('agents that plan, remember and learn', () => {
  const shop = Shop.forThisFile({ config: 'learner.config.ts' });
  const tabs = tabsOn(shop);
  const sessionOf = (chat: Page) => new URL(chat.url()).searchParams.get('c');
  const main = (page: Page) => textOf(page.getByRole('main'));

  beforeAll(() => {
    shop.model.otherwise = reacts;
  });

  async function decide({ id }: { id: string }, decision: string, reason?: string): Promise<void> {
    const reviewer = await shop.as('Reviewer 1', ['reviewer']);
    const { digest } = await reviewer.get(`/v1/approvals/${id}`);
    await reviewer.post(`/v1/approvals/${id}/decisions`, { decision, digest, reason });
    await shop.settled();
  }

  it('shows a plan as one live checklist, and lets the customer and an operator delete memories', async () => {
    const steps = [
      { title: `Find the order ${HTML}`, check: null },
      { title: 'Pay the refund', check: 'paid' },
      { title: 'Send a receipt', check: null },
    ];
    const finishes = (step: number) => calls('finish_step', { step, result: `Result ${step} ${HTML}` });
    shop.model.will(
      calls('remember', { text: `Prefers email. ${HTML}` }),
      calls('remember', { text: 'Has a standing desk.' }),
      calls('make_plan', { goal: 'Refund the desk', steps }),
      finishes(1),
      finishes(2),
      calls('refund', { amount: 10 }),
    );
    const chat = await tabs.chat('Customer 1');
    await write(chat, 'My desk came broken.');
    await button(chat, 'Withdraw').waitFor();
    const desk = await tabs.console('Operator 1', `/sessions/${sessionOf(chat)}`, STAFF);
    const plan = (page: Page) => textOf(log(page).getByRole('group', { name: 'Plan' }));
    await expect
      .poll(plan(desk))
      .toContain(`Result 1 ${HTML} Pay the refund The check “paid” failed: No refund was made.`);
    await inspect(chat, 'plan');
    await log(desk).getByRole('group', { name: 'Plan' }).scrollIntoViewIfNeeded();
    await inspect(desk, 'plan-for-staff');

    shop.model.will(finishes(2), finishes(3), says('All done.'));
    await decide((await (await shop.as('Operator 1', STAFF)).get('/v1/approvals?open=true')).items[0], 'approve');
    await expect
      .poll(plan(chat))
      .toBe(`Refund the desk 3 of 3 done Find the order ${HTML} Pay the refund Checked Send a receipt`);

    const memories = (page: Page) => () => page.locator('.memories .exact').allInnerTexts();
    await button(desk, 'Memories').click();
    await chat.getByRole('link', { name: 'What we remember about you' }).click();
    for (const page of [chat, desk])
      await expect.poll(memories(page)).toEqual(['Has a standing desk.', `Prefers email. ${HTML}`]);
    await inspect(chat, 'memories');
    await inspect(desk, 'memories-for-staff');
    await button(desk, 'Delete').first().click();
    await expect.poll(memories(desk)).toEqual([`Prefers email. ${HTML}`]);
    await desk.getByRole('link', { name: 'Kept by Billing in this session' }).click();
    await expect.poll(textOf(log(desk).locator('[aria-current=true]'))).toContain('Prefers email.');
    // The customer's list still has the one that the operator deleted.
    await button(chat, 'Delete').first().click();
    await expect.poll(memories(chat)).toEqual([`Prefers email. ${HTML}`]);
    await button(chat, 'Delete').click();
    await chat.getByText('Nothing is remembered').waitFor();
  });

  it('words a summary and a workflow in the timeline, and marks the workflow in the graph', async () => {
    const customer = await shop.as('Customer 2');
    const { id } = await customer.post('/v1/sessions');
    // What is summarised is over the budget, so it is read in two pieces.
    const summary = says(`They said hello. ${HTML}`);
    shop.model.will(says('Long.'.repeat(2100)), summary, summary, handsTo('Returns'));
    for (const text of ['Hello', 'I want to return it.']) {
      await customer.post(`/v1/sessions/${id}/messages`, { text });
      await shop.settled();
    }
    const desk = await tabs.console('Operator 1', `/sessions/${id}`, STAFF);
    await button(desk, 'Timeline').click();
    await desk.getByText('The history was summarised').click();
    await expect.poll(main(desk)).toContain(`Summary They said hello. ${HTML}`);
    expect(await main(desk)()).toMatch(/The workflow Returns started.*The workflow Returns finished/);
    await inspect(desk, 'timeline-of-a-workflow');
    await desk.getByRole('link', { name: 'Overview' }).click();
    await desk.getByText('Returns (workflow)').scrollIntoViewIfNeeded();
    await inspect(desk, 'graph-with-a-workflow');
  });

  it('turns rejections into cases, a fork, a report and a lesson, which is approved and rolled back', async () => {
    let rejected = { id: '', sessionId: '' };
    for (const amount of [500, 600, 700, 800]) {
      rejected = await shop.raiseCard('Customer 3', `Refund ${amount}`);
      await decide(rejected, 'reject', `Too much. ${HTML}`);
    }
    const desk = await tabs.console('Operator 1', `/cards/${rejected.id}`, STAFF);
    expect(await caseFrom(desk, card(desk))).toMatch(/notCalls:.*amount: 800/s);

    await desk.getByRole('link', { name: 'Open the session' }).click();
    await button(desk, 'Timeline').click();
    await desk.getByText('Gate for').click();
    await button(desk, 'Run again from here…').click();
    await desk.getByLabel('Another message').fill(`Refund 90 ${HTML}`);
    await desk.setViewportSize(PHONE);
    await button(desk, 'Run the fork').click();
    const comparison = desk.getByRole('region', { name: 'Comparison' });
    await expect
      .poll(textOf(comparison.locator('[aria-current=true]')))
      .toMatch(/First difference.*Amount 800.*Amount 90/);
    expect(await textOf(comparison)()).toMatch(/Refund 90 <img src=x>.*The fork diverged/);
    await inspect(desk, 'fork');

    await desk.getByRole('link', { name: 'Evals' }).click();
    await desk.getByText('small-refund').click();
    await expect.poll(main(desk)).toMatch(/Too much\. <img src=x>.*Calls refund with amount 20/);
    expect(await caseFrom(desk, desk.getByRole('listitem').nth(1))).toContain('Refund 700');
    await inspect(desk, 'cases');
    await button(desk, 'Edits').click();
    await desk.getByText('Nothing to make a case from').waitFor();

    await desk.getByRole('link', { name: 'Results' }).click();
    await button(desk, 'Run the committed cases').click();
    await desk.getByText('greeting').click();
    await expect
      .poll(main(desk))
      .toMatch(/3 of 6 trials passed.*pass\^3 50%.*never said "welcome".*Hello <img src=x>.*Not checked/);
    await inspect(desk, 'results');

    await desk.getByRole('link', { name: 'Lessons' }).click();
    await button(desk, 'Learn now').click();
    await desk.getByRole('link', { name: 'Open its card' }).click();
    await expect
      .poll(textOf(card(desk)))
      .toMatch(/Added Never refund more than 100\. <img src=x>(?!U\+3164).*Held apart \d 0% \d+%.*Not checked/);
    expect(await desk.locator('a[href*="/sessions/"], aside').count()).toBe(0);
    await inspect(desk, 'lesson-card');
    const env = { COUNTERSIGN_URL: shop.url, COUNTERSIGN_TOKEN: await tokenFor('Operator 1', STAFF) };
    const { stdout } = await runCommand(['approvals', 'show', desk.url().split('/').at(-1) ?? ''], { env });
    expect(stdout).toMatch(
      /Lessons +\+ Never refund more than 100.*\nHeld apart +0% of trials passed before and \d+% after/,
    );
    expect(stdout).not.toContain('ses_');
    await button(desk, 'Approve').click();
    await desk.getByText('Nothing is waiting').waitFor();

    const id = (await shop.raiseCard('Customer 3', 'Refund 60')).sessionId;
    await desk.goto(`${shop.url}/console/sessions/${id}`);
    await button(desk, 'Timeline').click();
    await desk.getByText('lessons: Billing version 1').waitFor();
    await desk.getByRole('link', { name: 'Evals' }).click();
    await desk.getByRole('link', { name: 'Lessons' }).click();
    await desk.getByText('Version 1 is active').waitFor();
    await inspect(desk, 'lessons');

    const reviewer = await tabs.console('Reviewer 1', '/evals');
    await button(reviewer, 'Roll back…').click();
    await reviewer.getByLabel('Why').fill('Too strict');
    await button(reviewer, 'Roll back').click();
    await reviewer.getByText('None active').waitFor();
    expect((await (await shop.as('Operator 1', ['operator'])).get('/v1/audit/changes')).items[0].data).toMatchObject({
      cause: 'rolled_back',
      by: { name: 'Reviewer 1' },
      reason: 'Too strict',
    });
    expect(await main(reviewer)()).not.toMatch(/Cases|Learn now/);
  });

  it('makes a case of a thumbs-down and of a failed run, as they happen', async () => {
    const chat = await tabs.chat('Customer 4');
    await write(chat, 'Hello');
    await log(chat).getByText('That is all.').waitFor();
    const desk = await tabs.console('Operator 1', `/sessions/${sessionOf(chat)}`, STAFF);
    const line = (hasText: string) => log(desk).locator('.line').filter({ hasText });
    await button(chat, 'Poor answer').click();
    expect(await caseFrom(desk, line('Thumbs down'))).toContain('kind: thumbs_down');
    shop.model.will(refuses(400));
    await write(chat, 'Hello again');
    expect(await caseFrom(desk, line('The run failed'))).toContain('kind: failure');
    await inspect(desk, 'case-offers');
  });

  it('shows a published report with a checked judge and a trial that diverged', async () => {
    const usage = { tokens: 0, cost: 0 };
    const agreement = { approved: { passed: 18, failed: 2 }, rejected: { passed: 3, failed: 7 }, kappa: 0.615 };
    const evaluation = {
      cases: [{ id: HTML, trials: [{ status: 'diverged', problems: [], usage }] }],
      passK: [{ k: 1, value: 0, low: 0, high: 0.79 }],
      judges: [{ name: 'fair', agreement }],
      usage,
    };
    await (await shop.as('Operator 1', STAFF)).post('/v1/studies', { kind: 'eval', evaluation });
    const desk = await tabs.console('Operator 1', '/evals/results', STAFF);
    await desk.getByText(HTML).click();
    await expect.poll(main(desk)).toMatch(/0% to 79%.*1 trial diverged.*Kappa 0\.61.*Approved 18 2 Rejected 3 7/);
    await inspect(desk, 'published-report');
  });
});
