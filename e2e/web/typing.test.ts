import fc from 'fast-check';
import type { Page } from 'playwright-core';
import { describe, expect, inject, it } from 'vitest';
import { calls, says } from '../support/fake-model.js';
import { button, card, inspect, tabsOn, textOf } from './browser.js';
import { refunds, Shop } from './shop.js';

const seed = Number(process.env.TEST_SEED ?? 12);
const runs = Number(process.env.TEST_RUNS ?? 10);

/** Rich in the letters that are shortcuts, and in the keys that press a button. */
const WORDS = 'a A ja Jake kit keep the was Refund free paid tea 1 2 40 and/or why? (ok), é'.split(' ');
const phrase = fc
  .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(' ', ' ', '\n', '. ')), { minLength: 1, maxLength: 3 })
  .map((words) => words.flat().join(''));

async function type(page: Page, text: string): Promise<void> {
  for (const key of text) await (/[A-Z]/.test(key) ? page.keyboard.press(`Shift+${key}`) : page.keyboard.type(key));
}

describe.skipIf(!inject('chromium'))('typing in the console', () => {
  const shop = Shop.forThisFile();
  const tabs = tabsOn(shop);
  let orders = 0;
  const raise = () => shop.raiseCard('Customer 1', 'Refund it', refunds(`T-${++orders}`, 10));

  async function colleagueDecides(id: string, decision: object = { decision: 'reject' }): Promise<void> {
    const colleague = await shop.as('Reviewer 2', ['reviewer']);
    const { digest } = await colleague.get(`/v1/approvals/${id}`);
    shop.model.will(says('That is settled.'));
    await colleague.post(`/v1/approvals/${id}/decisions`, { digest, ...decision });
    await shop.settled();
  }

  /** A decision that the page tries to send is listed, and goes no further. */
  async function deskAt(id: string): Promise<{ desk: Page; sent: unknown[] }> {
    const desk = await tabs.console('Reviewer 1', `/cards/${id}`);
    const sent: unknown[] = [];
    desk.on('request', (request) => request.url().endsWith('/decisions') && sent.push(request.postDataJSON()));
    await desk.route('**/decisions', (route) => route.abort());
    await button(desk, 'Approve').waitFor();
    return { desk, sent };
  }

  async function show(desk: Page, id: string): Promise<void> {
    await desk.keyboard.press('Escape');
    await desk.evaluate(`history.pushState(null, '', '/console/cards/${id}')`);
    await button(desk, 'Approve').waitFor();
  }

  it('decides nothing, whatever has the focus and whenever that changes', async () => {
    await shop.raiseCard('Customer 2', 'Send a gift', calls('send_gift', { order: 'G-1' }));
    await shop.raiseCard('Customer 3', 'My password is hunter2');
    await raise();
    let open = await raise();
    const { desk, sent } = await deskAt(open.id);
    const focusOn = (selector: string, index: number) =>
      desk.locator(selector).evaluateAll((all, at) => all[at % all.length]?.focus(), index);
    const interruptions = {
      blur: () => desk.evaluate('document.activeElement.blur()'),
      escape: () => desk.keyboard.press('Escape'),
      shiftEnter: () => desk.keyboard.press('Shift+Enter'),
      control: (index: number) => focusOn('.decision :is(button, input, select, summary)', index),
      firstButton: () => focusOn('.decision button:not(.link)', 0),
      link: (index: number) => focusOn('.list a, .card, nav a', index),
      colleague: async () => {
        await colleagueDecides(open.id);
        open = await raise();
      },
    };
    const interruption = fc.constantFrom(...(Object.keys(interruptions) as (keyof typeof interruptions)[]));
    const steps = fc.array(fc.tuple(interruption, fc.nat(20), phrase), { minLength: 3, maxLength: 4 });

    await fc.assert(
      fc.asyncProperty(fc.constantFrom('', 'a', 'r', 'e', 'p'), steps, async (opening, typed) => {
        await show(desk, open.id);
        await type(desk, opening);
        for (const [name, index, text] of typed) {
          await interruptions[name](index);
          await type(desk, text);
        }
        expect(sent).toEqual([]);
      }),
      { seed, numRuns: runs, endOnFailure: true },
    );

    await show(desk, open.id);
    await type(desk, 'a');
    await desk.keyboard.press('Control+Enter');
    await expect.poll(() => sent).toMatchObject([{ decision: 'approve' }]);
  });

  it('keeps a form whose card has closed, with all its text, and says who decided', async () => {
    const { id } = await raise();
    const { desk, sent } = await deskAt(id);
    const reason = 'the kit was a gift\nand it is outside policy';
    await type(desk, `r${reason.slice(0, 3)}`);
    await colleagueDecides(id);
    await expect.poll(textOf(desk.getByRole('alert'))).toMatch(/^Reviewer 2 rejected it\./);
    await type(desk, reason.slice(3));
    await desk.keyboard.press('Control+Enter');
    expect(await desk.getByLabel('Reason for the model').inputValue()).toBe(reason);
    expect(await textOf(desk.getByRole('form'))()).toMatch(/^Reason for the model/);
    await inspect(desk, 'card-overtaken');
    expect(sent).toEqual([]);
  });

  it('keeps a note while a colleague edits the card and decides it', async () => {
    const { id } = await shop.raiseCard('Customer 1', 'Refund it', refunds('N-1', 10));
    const { desk } = await deskAt(id);
    await desk.getByText('Add a note').click();
    await desk.getByLabel('Staff-only note').fill('Asked ');
    const edited = { order: 'N-1', amount: 5, payment: 'card_4242', notify: true, memo: null };
    await colleagueDecides(id, { decision: 'approve', arguments: edited });
    await expect.poll(textOf(desk.getByRole('alert'))).toMatch(/^Reviewer 2 approved it\./);
    await type(desk, 'Jake');
    expect(await desk.getByLabel('Staff-only note').inputValue()).toBe('Asked Jake');
  });

  it('stays on the card when a reason meant for a form that never opened is typed and sent', async () => {
    await raise();
    const { id } = await raise();
    const { desk, sent } = await deskAt(id);
    await colleagueDecides(id);
    await card(desk).getByText('Reviewer 2 rejected it.').waitFor();
    await type(desk, 'rkeep the receipt');
    await desk.keyboard.press('Control+Enter');
    await desk.getByText('Shortcuts are off while you type.').waitFor();
    await inspect(desk, 'keys-off');
    expect([desk.url(), sent]).toEqual([`${shop.url}/console/cards/${id}`, []]);

    await desk.keyboard.press('Escape');
    await type(desk, 'j');
    await desk.locator('.decision button').first().waitFor();
  });
});
