import express from 'express';
import { expect, it, onTestFinished } from 'vitest';
import { SignJWT } from 'jose';
import { startHost } from '../nest/host.js';
import { apiAt, socketAt } from '../support/api.js';
import { Chat } from '../support/customer-chat.js';
import { SECRET, tokenFor } from '../support/server-process.js';
import { clickOn, serveSlack, signed } from '../support/slack.js';
import { serveSmtp } from '../support/smtp.js';

it('takes a signed click inside an app that parses every body itself', async () => {
  const slack = await serveSlack();
  const { url, shop } = await startHost({
    options: {
      notify: { chat: [{ adapter: slack.adapter(), channel: 'C1' }] },
      publicUrl: 'https://shop.example/assistant',
    },
    prepare: (app) => app.use(express.json(), express.urlencoded()),
  });
  await apiAt(url, await tokenFor('root', ['admin'])).post('/v1/users', {
    email: 'ana@desk.example',
    roles: ['reviewer'],
  });
  await (await Chat.open(url, await tokenFor('customer'), await tokenFor('staff', ['reviewer']))).say('refund');
  await expect.poll(() => slack.posts[0]?.text).toContain('https://shop.example/assistant/console/cards/');
  const click = clickOn(slack.posts[0], 'Approve', 'ana');
  const statusOf = async (request: RequestInit) => (await fetch(`${url}/v1/notify/slack`, request)).status;
  expect(await statusOf(signed(click, 'another secret'))).toBe(401);
  expect(await statusOf({ ...signed(click), body: 'x'.repeat(1_000_001) })).toBe(413);
  expect(await statusOf(signed(click))).toBe(200);
  await expect.poll(() => shop.ran('refund')).toHaveLength(1);
});

it('mails no answer that went to a customer’s socket, unless its client says itself what has been on screen', async () => {
  const smtp = await serveSmtp();
  onTestFinished(() => smtp.close());
  const { url } = await startHost({
    options: { notify: { email: { url: smtp.url, from: 'desk@desk.example', customersAfter: '2s' } } },
  });
  for (const [name, reportsSeen] of [
    ['watching', undefined],
    ['away', true],
  ] as const) {
    const claims = new SignJWT({ sub: name, email: `${name}@home.example` }).setProtectedHeader({ alg: 'HS256' });
    const token = await claims.setExpirationTime('1h').sign(Buffer.from(SECRET));
    const { id: sessionId } = await apiAt(url, token).post('/v1/sessions');
    const { socket, ask } = await socketAt(url, token);
    onTestFinished(() => void socket.close());
    await ask('session:subscribe', { sessionId, reportsSeen });
    await ask('message:send', { sessionId, text: 'Hello' });
  }
  const operator = apiAt(url, await tokenFor('staff', ['operator']));
  await expect.poll(() => smtp.to('away@home.example')).toHaveLength(1);
  await expect.poll(async () => (await operator.get('/v1/deliveries')).items).toMatchObject([{ status: 'delivered' }]);
  expect(smtp.mails).toHaveLength(1);
});
