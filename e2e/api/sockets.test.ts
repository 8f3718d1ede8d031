import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { expect, it } from 'vitest';
import { latch } from '../engine/rig.js';
import { says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { useServer } from './server.js';

const site = useServer();

async function newSession(name: string) {
  const api = await site.as(name);
  const { id: sessionId } = await api.post('/v1/sessions');
  const idle = () => expect.poll(async () => (await api.get(`/v1/sessions/${sessionId}`)).status).toBe('idle');
  return { api, sessionId, idle, token: await tokenFor(name) };
}

it('stores a burst of messages in order, and subscribers who join at any moment get each event once', async () => {
  const { api, sessionId, idle, token } = await newSession('burst');
  const sender = await site.socket(token);
  const listeners = await Promise.all(Array.from({ length: 5 }, () => site.socket(token)));
  const texts = Array.from({ length: 30 }, (_, index) => `Message ${index}`);
  const acks = texts.map((text) => sender.ask('message:send', { sessionId, text }));
  for (const [index, listener] of listeners.entries()) {
    await acks[index * 6];
    await listener.ask('session:subscribe', { sessionId });
  }
  await Promise.all(acks);
  await idle();
  const { items } = await api.get(`/v1/sessions/${sessionId}/events?limit=500`);
  expect(
    items
      .filter(({ type }: { type: string }) => type === 'message.user')
      .map(({ data }: { data: { text: string } }) => data.text),
  ).toEqual(texts);
  for (const { received } of listeners) await expect.poll(() => received.event).toEqual(items);
});

it('gives someone who subscribes in mid-answer the text so far', async () => {
  const { sessionId, token } = await newSession('late');
  const [early, late, end] = [await site.socket(token), await site.socket(token), latch()];
  site.model.will({ ...says('One two three.'), heldUntil: end.opened });
  await early.ask('session:subscribe', { sessionId });
  await early.ask('message:send', { sessionId, text: 'Count' });
  await expect.poll(() => early.received.delta.map(({ text }) => text).join('')).toBe('One two three.');
  await late.ask('session:subscribe', { sessionId });
  end.open();
  expect(late.received.delta).toEqual([{ ...early.received.delta[0], offset: 0, text: 'One two three.' }]);
});

it('sends a reviewer each change of a card, and a card of their own only as a customer sees it', async () => {
  const [other, own] = [
    await site.socket(await tokenFor('other', ['reviewer'])),
    await site.socket(await tokenFor('owner', ['reviewer'])),
  ];
  await Promise.all([other.ask('approvals:subscribe'), own.ask('approvals:subscribe')]);
  const { card } = await site.paused();
  await other.ask('approval:decide', {
    approvalId: card.id,
    decision: 'approve',
    digest: card.digest,
    note: 'staff-only',
  });
  const progress = ({ received }: typeof own) =>
    received.approval.map(({ status, execution }) => `${status} ${execution.status}`);
  for (const one of [other, own]) {
    await expect
      .poll(() => progress(one))
      .toEqual(['pending not_started', 'approved not_started', 'approved running', 'approved succeeded']);
  }
  expect(JSON.stringify(own.received)).not.toMatch(/staff-only|"other"|A-1/);
});

it('ends a socket when its token expires', async () => {
  const { socket } = await site.socket(await tokenFor('brief', [], '3s'));
  expect(await new Promise((resolve) => socket.on('disconnect', resolve))).toBe('transport close');
});

it('drops a socket that does not read, rather than keep what piles up for it', async () => {
  const { api, sessionId, idle, token } = await newSession('slow');
  const { socket, ask, received } = await site.socket(token);
  await ask('session:subscribe', { sessionId });
  const connection: Duplex = Reflect.get(socket.io.engine.transport, 'ws')._socket;
  connection.pause();
  site.model.will(...[1, 2].map(() => says('x'.repeat(9_000_000))));
  for (const text of ['One', 'Two']) await api.post(`/v1/sessions/${sessionId}/messages`, { text });
  await idle();
  await once(connection.resume(), 'close');
  expect(received.event.filter(({ type }) => type === 'run.completed').length).toBeLessThan(2);
});

it('sends operators every session that starts or changes', async () => {
  const { ask, received } = await site.socket(await tokenFor('watcher', ['operator']));
  expect((await ask('sessions:subscribe')).items).toBeInstanceOf(Array);
  const [{ sessionId: quiet }, { sessionId: paused }] = [await newSession('quiet'), await site.paused()];
  const latest = () => [quiet, paused].map((wanted) => received.session.findLast(({ id }) => id === wanted)?.status);
  await expect.poll(latest).toEqual(['idle', 'waiting']);
});

it('tells other staff who is looking at a card, but not a reviewer whose own card it is', async () => {
  const [looker, other, own] = await Promise.all(
    ['looker', 'other', 'owner'].map(async (name) => site.socket(await tokenFor(name, ['reviewer']))),
  );
  const { card } = await site.paused();
  for (const one of [other, own]) await one?.ask('approvals:subscribe');
  await looker?.ask('approval:look', { approvalId: card.id });
  await expect
    .poll(() => other?.received.look)
    .toEqual([{ approvalId: card.id, by: { id: 'looker', issuer: 'countersign', name: 'looker' } }]);
  await own?.ask('approvals:subscribe');
  expect(own?.received.look).toEqual([]);
});
