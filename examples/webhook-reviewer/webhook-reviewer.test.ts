import { randomBytes, randomUUID } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Chat } from '../../e2e/support/customer-chat.js';
import { anyDatabase, scratchFolder } from '../../e2e/support/database.js';
import { freePort } from '../../e2e/support/loopback.js';
import { Command, ROOT, type ServerProcess, startServerProcess, tokenFor } from '../../e2e/support/server-process.js';

const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;
const WEBHOOK_SECRET = newSecret();

let shared: NodeJS.ProcessEnv;
let server: ServerProcess;
let reviewer: Command;

async function startReviewer(roles: string[]): Promise<void> {
  const env = { ...shared, COUNTERSIGN_URL: server.url, REVIEWER_TOKEN: await tokenFor('refund-checker', roles) };
  reviewer = new Command(['examples/webhook-reviewer/main.ts'], { bin: `${ROOT}node_modules/.bin/jiti`, env });
  await reviewer.ready();
}

beforeAll(async () => {
  shared = { WEBHOOK_SECRET, REVIEWER_PORT: String(await freePort()), SHOP_DIR: await scratchFolder() };
  const options = { database: await anyDatabase(), env: shared };
  server = await startServerProcess('examples/webhook-reviewer/countersign.config.ts', options);
  await startReviewer(['reviewer']);
});
afterAll(() => Promise.all([server.kill(), reviewer.kill()]));

async function askForRefund(amount: number) {
  const chat = await Chat.open(server.url, await tokenFor(randomUUID()), await tokenFor('staff', ['operator']));
  await chat.say(`Refund $${amount} on order 1001`);
  const card = async () => (await chat.staff.get(`/v1/approvals?sessionId=${chat.id}`)).items[0];
  return { card, transcript: async () => JSON.stringify(await chat.events()) };
}

async function deliver(data: object, secret = WEBHOOK_SECRET, at = new Date()): Promise<number> {
  const body = JSON.stringify({ type: 'approval.requested', timestamp: at, data });
  const headers = {
    'webhook-id': 'delivery',
    'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign('delivery', at, body),
  };
  return (await fetch(await reviewer.ready(), { method: 'POST', headers, body })).status;
}

it('approves a small refund, and a repeated delivery changes nothing', async () => {
  const { card, transcript } = await askForRefund(40);
  await expect.poll(transcript).toContain('Refunded $40 on order 1001.');
  const decided = await card();
  expect(decided.votes).toMatchObject([{ by: { id: 'refund-checker' }, decision: 'approve' }]);
  expect(await deliver(decided)).toBe(204);
  expect(await card()).toEqual(decided);
});

it('rejects with a reason that reaches the customer', async () => {
  const { transcript } = await askForRefund(0.5);
  await expect.poll(transcript).toContain('Refunds start at $1.');
});

it('leaves a larger refund to people, whatever a wrongly signed or old delivery says', async () => {
  const { card } = await askForRefund(200);
  const open = await card();
  await expect.poll(() => reviewer.stdout).toContain(`${open.id}: left to people`);
  const altered = { ...open, preview: { facts: { refundedAfter: 20 } } };
  expect(await deliver(altered, newSecret())).toBe(401);
  expect(await deliver(altered, WEBHOOK_SECRET, new Date(Date.now() - 3_600_000))).toBe(401);
  expect(await card()).toMatchObject({ status: 'pending', votes: [] });
});

it('does not acknowledge a card that it failed to answer, so that it is sent again', async () => {
  await reviewer.kill();
  await startReviewer([]);
  const { card } = await askForRefund(30);
  expect(await deliver(await card())).toBe(500);
  expect(await card()).toMatchObject({ status: 'pending' });
});
