import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { Client } from '@app/client';
import { allPages, type Approval, type Page } from '@app/protocol';
import { commandAs } from '../command/as-client.js';
import { refundOf } from '../engine/shop.js';
import { all, calls, says } from '../support/fake-model.js';
import { socketAt } from '../support/api.js';
import { tokenFor } from '../support/server-process.js';
import { useServer } from './server.js';

const site = useServer();
const CARDS = 50;
let sessionId: string;
let watcher: Awaited<ReturnType<typeof socketAt>>;

async function sessionAfter(name: string, status: string): Promise<string> {
  const owner = await site.as(name);
  const { id } = await owner.post('/v1/sessions');
  await owner.post(`/v1/sessions/${id}/messages`, { text: 'Go' });
  // `expect.poll` is refused in `beforeAll`.
  await vi.waitUntil(async () => (await owner.get(`/v1/sessions/${id}`)).status === status, 60_000);
  return id;
}

const staffSocket = async () => site.socket(await tokenFor('staff', ['operator']));

/** Together the cards are past what may pile up for a socket, and they open in one commit. */
beforeAll(async () => {
  watcher = await staffSocket();
  await watcher.ask('approvals:subscribe');
  const proposals = Array.from({ length: CARDS }, (_, index) =>
    calls('refund', refundOf(index + 1, 'x'.repeat(99_000))),
  );
  site.model.will(all(...proposals));
  sessionId = await sessionAfter('owner', 'waiting');
});

it('sends a burst of large cards to a reviewer without dropping the socket', async () => {
  await expect.poll(() => watcher.received.approval.length).toBe(CARDS);
  expect(watcher.socket.connected).toBe(true);
});

it.each([
  ['/v1/approvals?limit=500', 'cursor', () => true],
  ['/v1/calls?limit=500', 'cursor', () => true],
  ['/v1/sessions/ID/events?limit=500', 'after', ({ type }: { type?: string }) => type === 'call.gated'],
])('cuts the pages of %s at a megabyte, and loses nothing', async (route, parameter, isCounted) => {
  const staff = await site.as('staff', 'operator');
  const read = async (cursor?: string): Promise<Page<object>> => {
    const path = route.replace('ID', sessionId) + (cursor ? `&${parameter}=${cursor}` : '');
    const { text, body } = await staff.request('GET', path);
    expect(text.length).toBeLessThan(1_050_000);
    return body;
  };
  const items: string[] = [];
  for await (const item of allPages(read)) if (isCounted(item)) items.push(JSON.stringify(item));
  expect([items.length, new Set(items).size]).toEqual([CARDS, CARDS]);
});

it('gives the client library the whole queue', async () => {
  const client = new Client({ url: site.url, token: await tokenFor('staff', ['operator']) });
  onTestFinished(() => client.close());
  const cards = await new Promise<Approval[]>((onChange, onError) => client.watchCards({ onChange, onError }));
  expect(cards).toHaveLength(CARDS);
});

it('gives the command as many cards as it asked for', async () => {
  const command = await commandAs(site.url, 'staff', 'operator');
  const { items, nextCursor } = await command.json('approvals', 'list', '--limit', '7');
  expect([items.length, nextCursor]).toEqual([7, items.at(-1).id]);
});

it('replays a session of several pages to its end', async () => {
  const { ask, received } = await staffSocket();
  await ask('session:subscribe', { sessionId });
  expect(received.event.map(({ seq }) => seq)).toEqual(received.event.map((_event, index) => index + 1));
  expect(received.event.at(-1).type).toBe('run.waiting');
});

it('replays an event that is larger than all that may pile up for a socket', async () => {
  site.model.will(says('x'.repeat(8_100_000)));
  const id = await sessionAfter('reader', 'idle');
  const { ask, received } = await staffSocket();
  await ask('session:subscribe', { sessionId: id });
  expect(received.event.at(-1).type).toBe('run.completed');
});
