import { Webhook } from 'standardwebhooks';
import { expect, it, onTestFinished } from 'vitest';
import type { Config } from 'countersign';
import { says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { operator, reviewer, useRig } from './rig.js';
import { refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const secret = `whsec_${Buffer.from('a key for these tests').toString('base64')}`;

/** Verifies each delivery as a receiver would, and answers with `status()`. */
async function receiver(status: () => number, events?: NonNullable<Config['webhooks']>[number]['events']) {
  const received: { id: unknown; type: string; data: Record<string, unknown> }[] = [];
  const server = await serveOnLoopback((body, response, { headers }) => {
    const payload = new Webhook(secret).verify(body, headers as Record<string, string>) as (typeof received)[number];
    response.writeHead(status(), { location: '/elsewhere' }).end();
    received.push({ ...payload, id: headers['webhook-id'] });
  });
  onTestFinished(() => server.close());
  rig.model.will(refunds(40), says('Paid.'));
  const config = {
    agent: new Shop().billing(),
    policy: [REVIEW_REFUNDS],
    webhooks: [{ url: `${server.url}/in?key=hush`, secret, events }],
  };
  return { received, config, chat: await rig.start(config) };
}

const deliveries = async () => (await rig.engine.deliveries.list(operator, { limit: 50 })).items;

it('tells of a card, its decision, its execution and the end of the run', async () => {
  const { received, chat } = await receiver(() => 204);
  const card = await chat.card();
  await chat.decide('approve');
  await expect.poll(() => received).toHaveLength(4);
  expect(Object.fromEntries(received.map(({ type, data }) => [type, data]))).toMatchObject({
    'approval.requested': JSON.parse(JSON.stringify(card)),
    'approval.resolved': { id: card.id, status: 'approved' },
    'approval.executed': { id: card.id, execution: { status: 'succeeded' } },
    'run.completed': { sessionId: chat.id, userId: 'customer' },
  });
});

it('tries again after a restart, follows no redirect, and can be sent once more by an operator', async () => {
  const statuses = [307];
  const { received, config } = await receiver(() => statuses.shift() ?? 200, ['approval.requested']);
  await rig.deploy(config);
  await expect
    .poll(deliveries)
    .toMatchObject([{ status: 'delivered', attempts: 2, url: expect.stringMatching(/\/in$/) }]);

  const id = String(received[0]?.id);
  await expect(rig.engine.deliveries.resend(reviewer, id)).rejects.toMatchObject({ code: 'forbidden' });
  await rig.engine.deliveries.resend(operator, id);
  await expect.poll(() => received.map((one) => one.id)).toEqual([id, id, id]);
});

it('gives a delivery up after its last attempt, and says why', async () => {
  await receiver(() => 500, ['approval.requested']);
  await expect
    .poll(async () => {
      await rig.store.database.rows(`UPDATE countersign.deliveries SET attempts = 9 WHERE status = 'pending'`);
      return deliveries();
    })
    .toMatchObject([{ status: 'failed', lastError: 'The receiver answered 500.', nextAttemptAt: null }]);
});
