import { describe, expect, inject, it } from 'vitest';
import { button, card, inspect, tabsOn, textOf } from './browser.js';
import { refunds, Shop } from './shop.js';

describe.skipIf(!inject('chromium'))('with mail set up', () => {
  const shop = Shop.forThisFile({ config: 'notify.config.ts' });
  const tabs = tabsOn(shop);

  async function linksIn(subject: RegExp): Promise<string[]> {
    const find = () => shop.smtp.mails.find((mail) => subject.test(mail.subject ?? ''));
    await expect.poll(find).toBeDefined();
    return find()?.text?.match(/^http\S+/gm) ?? [];
  }

  it('a reviewer gets a new password, follows a mail to its card, and turns mail off', async () => {
    await (await shop.as('root', ['admin'])).post('/v1/users', { email: 'ana@desk.example', roles: ['reviewer'] });
    const desk = await tabs.open('/console');
    await desk.getByLabel('Email').fill('ana@desk.example');
    await button(desk, 'I have lost my password').click();
    await button(desk, 'Mail me a link').click();
    await desk.getByText('If ana@desk.example has an account').waitFor();
    await inspect(desk, 'reset');
    const [reset = ''] = await linksIn(/new password/);
    await desk.goto(reset);
    await desk.getByLabel('Password').fill('correct horse battery');
    await button(desk, 'Save and sign in').click();
    await desk.getByText('Nothing is waiting').waitFor();

    await shop.raiseCard('Kim', 'Hi', refunds('K-1', 40));
    const [toCard = '', turnOff = ''] = await linksIn(/Your decision/);
    await desk.goto(toCard);
    await expect.poll(textOf(card(desk))).toMatch(/^Needs review Refund \$40 on order K-1/);
    await desk.goto(turnOff);
    await button(desk, 'Turn off').click();
    await desk.getByText('You get no mail about cards.').waitFor();
    await desk.reload();
    await button(desk, 'Turn on').waitFor();
    await inspect(desk, 'own-mail');
  });

  it('an operator is told on every page of a channel that has been failing', async () => {
    await shop.raiseCard('Kim', 'Hi', refunds('K-2', 40));
    const operator = await shop.as('Oli', ['operator']);
    await expect
      .poll(
        async () => {
          const [delivery] = (await operator.get('/v1/deliveries?channel=callback')).items;
          await operator.request('POST', `/v1/deliveries/${delivery?.id}/resend`);
          return (await operator.get('/v1/deliveries/failing')).items;
        },
        { interval: 300 },
      )
      .toMatchObject([{ isLasting: true }]);
    const desk = await tabs.console('Oli', '/holds', ['operator']);
    await desk.getByRole('link', { name: 'See why' }).click();
    await expect
      .poll(textOf(desk.getByRole('main')))
      .toMatch(/callback: \d to be tried again.*The <b>pager<\/b> is down/);
    await inspect(desk, 'failing-channel');
  });
});
