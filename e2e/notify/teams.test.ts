import { createTeamsAdapter } from '@chat-adapter/teams';
import { ConsoleLogger } from 'chat';
import { UnsecuredJWT } from 'jose';
import { expect, it, onTestFinished } from 'vitest';
import { useRig } from '../engine/rig.js';
import { serveOnLoopback } from '../support/loopback.js';
import { deskOn } from './desk.js';

const desk = deskOn(useRig());
const CHANNEL = '19:refunds@thread.tacv2';

/** The real adapter, without Microsoft's tokens and its directory, which cannot be pointed at loopback. */
it('posts to Teams, takes a vote and a reason, tells a stranger privately, and updates the post', async () => {
  const requests: { method?: string; url?: string; body: string }[] = [];
  const connector = await serveOnLoopback((body, response, { method, url }) => {
    requests.push({ method, url, body });
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"id":"post-1"}');
  });
  onTestFinished(() => connector.close());
  const adapter = createTeamsAdapter({
    appId: 'app',
    appTenantId: 'tenant',
    apiUrl: connector.url,
    token: () => new UnsecuredJWT({ appid: 'app' }).setExpirationTime('1h').encode(),
    webhookVerifier: () => true,
    logger: new ConsoleLogger('silent'),
  });
  adapter.getUser = async (userId) => ({
    userId,
    email: `${userId}@desk.example`,
    fullName: '',
    userName: '',
    isBot: false,
  });
  await desk.open({
    chat: [{ adapter, channel: adapter.encodeThreadId({ conversationId: CHANNEL, serviceUrl: connector.url }) }],
  });
  await Promise.all([desk.hire('ana', 'reviewer'), desk.hire('ben', 'reviewer')]);
  const { chat } = await desk.propose(2000, '[receipt](https://other.example) *now*');
  await desk.sent();

  const card = JSON.parse(requests[0]?.body ?? '').attachments[0].content;
  expect(card.body[1].text).toContain('\\[receipt\\]\u200b(https://other.example) \\*now\\*');
  const [approve, , explain] = card.actions;
  const send = async (id: string, activity: object) => {
    const conversation = { id: `${CHANNEL};messageid=post-1`, conversationType: 'channel' };
    const common = {
      id: `from-${id}`,
      channelId: 'msteams',
      serviceUrl: connector.url,
      from: { id },
      recipient: { id: 'app' },
      conversation,
    };
    const request = new Request('http://localhost', {
      method: 'POST',
      body: JSON.stringify({ ...common, ...activity }),
    });
    return (await desk.rig.engine.runtime.notifier.chat.receive('teams', request)).text();
  };
  await send('stranger', { type: 'message', value: approve.data });
  await expect
    .poll(() => requests.at(-1))
    .toMatchObject({
      url: expect.stringContaining('isTargetedActivity=true'),
      body: expect.stringContaining('No enabled staff account'),
    });
  await send('ana', { type: 'message', value: approve.data });
  await expect
    .poll(() => requests.at(-1))
    .toMatchObject({ method: 'PUT', body: expect.stringContaining('1 of 2 approvals') });

  const form = JSON.parse(await send('ben', { type: 'invoke', name: 'task/fetch', value: { data: explain.data } }));
  const data = { ...form.task.value.card.content.actions[0].data, reason: 'Too much.' };
  await send('ben', { type: 'invoke', name: 'task/submit', value: { data } });
  await expect.poll(() => requests.at(-1)?.body).toContain('Rejected');
  expect(await chat.dataOf('approval.voted')).toMatchObject([{ via: 'teams' }, { via: 'teams', reason: 'Too much.' }]);
});
