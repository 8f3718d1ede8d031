import { describe, expect, inject, it } from 'vitest';
import { calls, handsTo, refuses, says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { button, card, log, photograph, tabsOn, textOf, write } from './browser.js';
import { refunds, Shop, slowAnswer } from './shop.js';

describe.skipIf(!inject('chromium'))('the chat', () => {
  const shop = Shop.forThisFile();
  const tabs = tabsOn(shop);

  it('pauses for a refund, survives a kill, and streams the answer once a reviewer approves', async () => {
    const [chat, desk] = [await tabs.chat('ada'), await tabs.console('Rita')];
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
    await expect.poll(() => desk.title()).toBe('(1) Console · Acme support');
    await expect.poll(textOf(card(desk))).toContain('Amount 40 The customer Payment card_4242 Result of lookup_order');
    expect(await textOf(card(desk))()).toContain('Memo Goodwill Nowhere');
    await button(desk, 'Result of lookup_order').click();
    await expect.poll(textOf(log(desk).locator('[aria-current=true]'))).toContain('Standing desk');
    await photograph(chat, 'chat-waiting');
    await photograph(desk, 'card');

    await shop.kill();
    for (const page of [chat, desk]) await page.getByText('Offline.').waitFor();
    await photograph(chat, 'chat-offline');
    await shop.start();
    for (const page of [chat, desk]) await page.getByText('Offline.').waitFor({ state: 'hidden' });

    const answer = slowAnswer('I have refunded **$40**.\n\n- It goes to your card.\n- It takes three days.');
    shop.model.will(answer.reply);
    await button(desk, 'Approve').click();
    await expect.poll(textOf(log(chat).locator('[aria-busy=true] strong'))).toBe('$40');
    answer.finish();
    await log(chat).locator('[aria-busy=true]').waitFor({ state: 'hidden' });
    expect(await textOf(log(chat))()).toMatch(/Refund Approved Billing I have refunded \$40\..*three days\.$/);
    await expect.poll(textOf(card(desk))).toContain('Rita approved it. The call: Ran');
    expect(await desk.title()).toBe('Console · Acme support');
    await photograph(chat, 'chat-answered');

    await button(desk, 'Decided').click();
    await desk.reload();
    await expect.poll(textOf(desk.getByRole('region', { name: 'Queue' }))).toMatch(/Refund \$40.*Approved/);
    await expect.poll(textOf(card(desk))).toContain('Rita approved it.');
  });

  it('asks the customer to confirm, and runs only what they confirm', async () => {
    const chat = await tabs.chat('bo');
    const moves = (address: string) => calls('set_address', { order: 'B-7', address });
    shop.model.will(moves('1 Wrong Way'), says('Where to, then?'), moves('5 Elm Street'), says('It is changed.'));
    await write(chat, 'Please change my address.');
    await button(chat, 'Decline').click();
    await log(chat).getByText('Where to, then?').waitFor();
    await write(chat, '5 Elm Street');
    await expect
      .poll(textOf(chat.getByRole('region', { name: 'Please confirm' })))
      .toContain('Send order B-7 to a new address Order B-7 Address 5 Elm Street');
    await photograph(chat, 'chat-confirm');
    await button(chat, 'Confirm').click();
    await expect.poll(textOf(log(chat))).toMatch(/Declined.*Confirmed.*It is changed\./);
    expect(shop.model.lastSeen.match(/Now going to [^.]+/g)).toEqual(['Now going to 5 Elm Street']);
  });

  it('goes on talking during a wait, and withdraws the request', async () => {
    const chat = await tabs.chat('cy');
    shop.model.will(refunds('C-1', 15), says('A colleague is looking at it.'), says('I have dropped it.'));
    await write(chat, 'Refund C-1');
    await button(chat, 'Withdraw').waitFor();
    await write(chat, 'How long will it take?');
    await log(chat).getByText('A colleague is looking at it.').waitFor();
    await button(chat, 'Withdraw').click();
    await expect.poll(textOf(log(chat))).toMatch(/Refund Withdrawn.*I have dropped it\./);
  });

  it('shows an answer once after a reload in mid-stream, stops the next, and lists the conversation', async () => {
    const chat = await tabs.chat('di');
    const [first, second] = [slowAnswer('The first half'), slowAnswer('Never finished')];
    shop.model.will(first.reply, second.reply);
    await write(chat, 'Tell me a story');
    await log(chat).getByText('The first half').waitFor();
    await chat.reload();
    await expect.poll(textOf(log(chat).locator('[aria-busy=true]'))).toBe('Triage The first half');
    first.finish();
    await button(chat, 'Stop').waitFor({ state: 'hidden' });
    expect(await textOf(log(chat))()).toBe('Tell me a story Triage The first half');

    await write(chat, 'More');
    await log(chat).getByText('Never finished').waitFor();
    await button(chat, 'Stop').click();
    await expect.poll(textOf(log(chat))).toMatch(/More Stopped$/);

    await chat.getByRole('link', { name: 'New conversation' }).click();
    await log(chat).getByText('How can we help?').waitFor();
    await chat.getByRole('link', { name: /Tell me a story/ }).click();
    await expect.poll(textOf(log(chat))).toBe('Tell me a story Triage The first half More Stopped');
  });

  it('does not send in the middle of a composition, and tries again after a failure', async () => {
    const chat = await tabs.chat('ed');
    const box = chat.getByLabel('Write a message');
    await box.fill('返金');
    await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    expect(await box.inputValue()).toBe('返金');

    shop.model.will(refuses(400), says('שלום! איך אפשר לעזור?'));
    await box.press('Enter');
    await expect.poll(textOf(chat.getByRole('alert'))).toContain('The assistant is unavailable right now.');
    await photograph(chat, 'chat-failure');
    await button(chat, 'Try again').click();
    await log(chat).locator('p:dir(rtl)').waitFor();
    expect(await button(chat, 'Try again').count()).toBe(0);
  });

  it('starts afresh from a link to a conversation that does not exist', async () => {
    const chat = await tabs.chat('eve', '/?c=gone');
    await chat.getByText('There is no such session.').waitFor();
    shop.model.will(says('Hello.'));
    await write(chat, 'Anyone there?');
    await expect.poll(textOf(log(chat))).toBe('Anyone there? Triage Hello.');
  });

  it('asks for a token when there is none or it has expired', async () => {
    const chat = await tabs.open('/');
    await chat.getByLabel('Token').fill(await tokenFor('flo', [], '-1h'));
    await button(chat, 'Sign in').click();
    await expect.poll(textOf(chat.getByRole('alert'))).toBe('That token has expired or is not valid.');
    await photograph(chat, 'sign-in');
    await chat.getByLabel('Token').fill(await tokenFor('flo'));
    await button(chat, 'Sign in').click();
    await chat.getByText('No conversations yet.').waitFor();
    expect(await textOf(chat.getByRole('main'))()).toContain('A scripted model answers here.');
    await button(chat, 'Sign out').click();
    await chat.reload();
    await chat.getByLabel('Token').waitFor();
  });

  it('keeps text from a customer, a model and a tool as text, in both pages', async () => {
    const image = `${shop.receiver.url}/pixel.png`;
    const html = `<img src="${image}" onerror="document.title='owned'"><script>document.title='owned'</script>`;
    const markdown = `${html}\n\n[click](javascript:alert(1)) ![pixel](${image}) [help](${shop.url}/help)\n\n| a | b |\n|--:|:-:|\n| 1 | 2 |`;
    shop.model.will(calls('add_note', { text: html }), {
      ...refunds('G-1\u202e', 5, { payment: 'card\u200b_1', memo: html + 'x'.repeat(300) }),
      text: markdown,
    });
    const chat = await tabs.chat('gil');
    await write(chat, html);
    await button(chat, 'Withdraw').waitFor();
    const desk = await tabs.console('Rita');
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
    await photograph(chat, 'chat-hostile');
    await photograph(desk, 'card-hostile');
  });
});
