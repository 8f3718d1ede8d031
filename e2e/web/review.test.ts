import { beforeAll, describe, expect, inject, it } from 'vitest';
import { calls, says } from '../support/fake-model.js';
import { button, card, inspect, tabsOn, textOf } from './browser.js';
import { refunds, Shop } from './shop.js';

describe.skipIf(!inject('chromium'))('the console tells a reviewer', () => {
  const shop = Shop.forThisFile({ config: 'review.config.ts' });
  const tabs = tabsOn(shop);
  beforeAll(() => void (shop.model.otherwise = says('Fine.')));
  const open = (user: string, { id }: { id: string }) => tabs.console(user, `/cards/${id}`, ['reviewer', 'operator']);

  async function decide(user: string, { id }: { id: string }, decision: object) {
    const api = await shop.as(user, ['reviewer']);
    await api.post(`/v1/approvals/${id}/decisions`, {
      digest: (await api.get(`/v1/approvals/${id}`)).digest,
      ...decision,
    });
    await shop.settled();
  }

  it('what the checks and the advisor say, who edited what, and that a vote whose reply was lost counted', async () => {
    await decide('Rae', await shop.raiseCard('Kim', 'Hi', refunds('K-0', 77)), { decision: 'approve' });
    const raised = await shop.raiseCard('Kim', 'Hi', refunds('K-1', 1200));
    await decide('Ana', raised, { decision: 'approve' });
    await decide('Ben', raised, { decision: 'approve', arguments: refunds('K-1', 2400).calls?.[0]?.args });
    const desk = await open('Cy', raised);
    await expect
      .poll(textOf(card(desk)))
      .toMatch(
        /order K-1 was never looked up.*Ben changed the arguments.*Amount: 1200 to 2400.*no longer count: Ana.*Ask <b>why<\/b>\. The order A model’s advice It would reject\. No photo.*Refund \$77 on order K-0 Approved · Ran/i,
      );
    await inspect(desk, 'card-findings');

    await desk.route('**/decisions', async (route) => route.fetch().then(() => route.abort()));
    await button(desk, 'Approve').click();
    await expect.poll(textOf(card(desk))).toMatch(/2 of 3 approvals.*You have approved this/);
    await expect.poll(() => desk.getByRole('alert').count()).toBe(0);

    await decide('Dee', raised, { decision: 'approve' });
    const audit = await tabs.console('Cy', '/audit', ['operator']);
    await expect.poll(textOf(audit.locator('.record'))).toMatch(/Ben changed the arguments.*1200 to 2400.*Refund \$77/);
    await audit.getByRole('searchbox').fill('1200 approved');
    await expect.poll(textOf(audit.locator('.record'))).toMatch(/^Refund \$2,?400(?!.*\$77)/);
    await audit.getByRole('searchbox').fill('$77 kim');
    await expect
      .poll(textOf(audit.locator('.record')))
      .toMatch(/^Refund \$77 on order K-0 Rae approved it\..*Approved · Ran$/);
    await audit.getByLabel('Last day').fill('2020-01-01');
    await audit.getByText('No closed card matches').waitFor();
  });

  it('what is wrong with an edit, beside the field', async () => {
    const raised = await shop.raiseCard('Kim', 'Hi', refunds('K-2', 30));
    const desk = await open('Cy', raised);
    await desk.getByRole('button', { name: /^Edit/ }).click();
    await desk.getByLabel('Amount').fill('0');
    await desk.getByLabel('Amount').press('Control+Enter');
    await expect
      .poll(textOf(desk.locator('.field:has([aria-invalid])')))
      .toMatch(/^Amount.*This must be more than 0\.$/);
    await desk.getByText('Nothing was changed. Check “Amount”.').waitFor();
    await inspect(desk, 'edit-refused');
    await decide('Ana', raised, { decision: 'reject' });
  });

  it('what they had written, after a reload and a colleague’s edit', async () => {
    const raised = await shop.raiseCard('Kim', 'Hi', refunds('K-3', 1200));
    const desk = await open('Cy', raised);
    await desk.getByText('Add a note').click();
    await desk.locator('textarea:focus').pressSequentially('checked with the bank');
    await button(desk, 'Reject…').click();
    await desk.locator('.for-model textarea').fill('Too late');
    await desk.reload();
    await button(desk, 'Reject…').click();
    expect(await desk.locator('.for-model textarea').inputValue()).toBe('Too late');
    expect(await desk.getByLabel('Staff-only note').inputValue()).toBe('checked with the bank');

    await button(desk, 'Back').click();
    await button(desk, 'Edit…').click();
    await desk.getByLabel('Payment').fill('card_9');
    await decide('Ben', raised, { decision: 'approve', arguments: refunds('K-3', 1300).calls?.[0]?.args });
    await button(desk, 'I have read it again').click();
    await expect.poll(() => desk.getByLabel('Amount').inputValue()).toBe('1300');
    expect(await desk.getByLabel('Payment').inputValue()).toBe('card_9');
    await decide('Ana', raised, { decision: 'reject' });
  });

  it('that the next card takes no click that was meant for the last', async () => {
    const [first, next] = [
      await shop.raiseCard('Lee', 'Hi', refunds('L-1', 10)),
      await shop.raiseCard('Lee', 'Hi', refunds('L-2', 10)),
    ];
    const desk = await open('Cy', first);
    const sent: string[] = [];
    desk.on('request', (request) => request.url().endsWith('/decisions') && sent.push(request.url()));
    await card(desk).getByText('Refund $10 on order L-1').first().waitFor();
    // In the page, so that the click comes in the same moment as the card, however busy the machine is.
    await desk.evaluate(`new MutationObserver((_, observer) => {
      const approve = document.querySelector('article h1')?.textContent.includes('L-2') && document.querySelector('[data-decides]');
      if (approve) { observer.disconnect(); approve.click(); }
    }).observe(document.body, { childList: true, subtree: true })`);
    await button(desk, 'Approve').click();
    await card(desk).getByText('Refund $10 on order L-2').first().waitFor();
    await button(desk, 'Approve').click({ trial: true });
    expect(sent).toHaveLength(1);
    await decide('Ana', next, { decision: 'reject' });
  });

  it('where to go next, what is more urgent, and what became of the last card', async () => {
    const raised = [];
    for (const order of ['first', 'moving', 'claimed', 'free'])
      raised.push(await shop.raiseCard('Lee', 'Hi', refunds(order, 10)));
    const [, moving = { id: '' }, claimed] = raised;
    await (await shop.as('Ana', ['reviewer'])).post(`/v1/approvals/${claimed?.id}/claim`);
    const desk = await open('Cy', moving);
    await desk.getByText('Ana has it').waitFor();
    await button(desk, 'Approve').click();
    await expect.poll(textOf(card(desk).getByRole('heading', { level: 1 }))).toBe('Refund $10 on order free');
    const banners = textOf(desk.locator('[role=status] > .banner'));
    await expect
      .poll(banners)
      .toBe('Just decided: Refund $10 on order moving Out of date Open the card that follows it');

    const gift = await shop.raiseCard('Max', 'Hi', calls('send_gift', { order: 'G-1' }));
    await decide('Ana', gift, { decision: 'approve' });
    await expect.poll(banners).toContain('A more urgent card has come: Send gift');
    await desk.goto(`${shop.url}/console/cards/${gift.id}`);
    await expect.poll(textOf(card(desk))).toMatch(/^Approved · May have run/);
  });
});
