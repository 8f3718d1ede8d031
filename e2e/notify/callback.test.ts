import { expect, it, onTestFinished } from 'vitest';
import type { Notification } from 'countersign';
import { parseSettings } from '@app/config';
import { tryChannels } from '@app/notifications';
import { operator, useRig } from '../engine/rig.js';
import { agent } from '../engine/shop.js';
import { serveOnLoopback } from '../support/loopback.js';
import { serveSlack } from '../support/slack.js';
import { serveSmtp } from '../support/smtp.js';
import { deskOn } from './desk.js';

const desk = deskOn(useRig());

it('hears of a card, its changes and an unseen answer, and again under the same id if it throws', async () => {
  const heard: Notification[] = [];
  const send = (notification: Notification) => {
    if (heard.push(notification) === 1) throw new Error('The pager is down.');
  };
  await desk.open({ callback: { send, customersAfter: '0.1s' } });
  const { chat, card } = await desk.propose(40);
  await desk.sent();
  const opened = {
    id: heard[0]?.id,
    type: 'card.opened',
    text: 'Needs review: Refund $40 on A-1',
    card: { id: card.id },
  };
  expect(heard.splice(1, 1)).toMatchObject([{ ...opened, url: `https://desk.example/console/cards/${card.id}` }]);
  await chat.decide('reject');
  await desk.sent();
  expect(heard.slice(1)).toMatchObject([
    { type: 'card.changed', card: { status: 'rejected' } },
    { type: 'customer.unseen', text: 'Done.', customer: { id: 'customer' } },
  ]);
});

it('uses up no retry when an operator resends a delivery again and again', async () => {
  await desk.open({ callback: { send: () => Promise.reject(new Error('Down.')) } });
  await desk.propose(40);
  const attempts = async () => (await desk.deliveries())[0]?.attempts ?? 0;
  await expect.poll(attempts).toBeGreaterThan(0);
  const id = (await desk.deliveries())[0]?.id ?? '';
  for (let click = 0; click < 10; click += 1) {
    const before = await attempts();
    await desk.rig.engine.deliveries.resend(operator, id);
    await expect.poll(attempts).toBeGreaterThan(before);
  }
  const [delivery] = await desk.deliveries();
  expect([delivery?.status, Date.parse(delivery?.nextAttemptAt ?? '') < Date.now() + 200_000]).toEqual([
    'pending',
    true,
  ]);
});

it('sends a test through each channel, and says what is wrong with those that fail', async () => {
  const [slack, smtp] = [await serveSlack(), await serveSmtp()];
  const receiver = await serveOnLoopback((_body, response) => response.writeHead(500).end());
  onTestFinished(() => smtp.close());
  onTestFinished(() => receiver.close());
  const adapter = slack.adapter();
  const settings = parseSettings({
    agent: agent('Desk'),
    webhooks: [{ url: `${receiver.url}/in?key=hush`, secret: `whsec_${btoa('a secret')}` }],
    notify: {
      chat: ['C1', 'CGONE'].map((channel) => ({ adapter, channel })),
      email: { url: smtp.url, from: 'desk@desk.example' },
      callback: { send: () => undefined },
    },
  });
  expect(await tryChannels(settings, console, 'me@desk.example')).toEqual([
    { channel: 'webhook', url: `${receiver.url}/in`, problem: 'The receiver answered 500.' },
    { channel: 'chat', url: 'slack:C1' },
    { channel: 'chat', url: 'slack:CGONE', problem: expect.stringContaining('channel_not_found') },
    { channel: 'email', url: 'mailto:me@desk.example' },
    { channel: 'callback', url: 'callback' },
  ]);
  expect([slack.posts.length, smtp.to('me@desk.example').length]).toEqual([1, 1]);
});
