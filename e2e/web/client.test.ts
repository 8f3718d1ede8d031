import { expect, it, onTestFinished } from 'vitest';
import { Client, type ClientOptions, type Conversation } from '@app/client';
import type { Approval } from '@app/protocol';
import { says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { refunds, Shop, slowAnswer } from './shop.js';

const shop = Shop.forThisFile();

function connect(token: ClientOptions['token']): Client {
  const client = new Client({ url: shop.url, token });
  onTestFinished(() => client.close());
  return client;
}

function follow(client: Client, sessionId: string) {
  const seen: { view?: Conversation; seqs: number[]; error?: Error } = { seqs: [] };
  const stop = client.follow(sessionId, {
    onChange: (view) => (seen.view = view),
    onEvent: ({ seq }) => seen.seqs.push(seq),
    onError: (error) => (seen.error = error),
  });
  const texts = () => seen.view?.entries.flatMap((entry) => (entry.kind === 'message' ? [entry.text] : []));
  return { seen, texts, stop };
}

it('throws refusals with their code and field', async () => {
  const client = connect(await tokenFor('Customer 1'));
  const { id } = await client.sessions.create();
  await expect(client.send(id, { text: ' ' })).rejects.toMatchObject({ code: 'invalid', details: { field: 'text' } });
  await expect(client.sessions.get('a/b?c')).rejects.toMatchObject({ name: 'ClientError', code: 'not_found' });
  await expect(client.holds.list()).rejects.toMatchObject({ code: 'forbidden' });
  const { seen } = follow(client, 'missing');
  await expect.poll(() => seen.error).toMatchObject({ code: 'not_found' });
});

it('says so when its token is refused', async () => {
  const client = connect('not-a-token');
  const status = await new Promise((resolve) => client.onStatus(resolve));
  expect(status).toBe('unauthenticated');
  await expect(client.me()).rejects.toMatchObject({ code: 'unauthenticated' });
});

it('asks for another token after a failure, a refusal and an expiry', async () => {
  const tokens = [() => Promise.reject(new Error('Away.')), () => 'bad', () => tokenFor('Customer 1', [], '5s')];
  const client = connect(() => tokens.shift()?.() ?? tokenFor('Customer 1'));
  const statuses: string[] = [];
  client.onStatus((status) => statuses.push(status));
  await expect.poll(() => statuses).toEqual(['offline', 'online', 'offline', 'online']);
});

it('gives the whole conversation to a second listener, and to one that comes back in mid-answer', async () => {
  const client = connect(await tokenFor('Customer 1'));
  const { id } = await client.sessions.create();
  const answer = slowAnswer('One moment please');
  shop.model.will(answer.reply);
  const first = follow(client, id);
  await client.send(id, { text: 'Hello' });
  await expect.poll(() => first.seen.view?.draft?.text).toBe('One moment please');

  const second = follow(client, id);
  expect(second.seen.view).toBe(first.seen.view);
  first.stop();
  second.stop();
  const third = follow(client, id);
  await expect.poll(() => third.seen.view?.draft?.text).toBe('One moment please');
  answer.finish();
  await expect.poll(third.texts).toEqual(['Hello', 'One moment please']);
  expect(first.texts()).toEqual(['Hello']);
});

it('loses and doubles nothing when the server is killed', async () => {
  const client = connect(await tokenFor('Customer 1'));
  const { id } = await client.sessions.create();
  const { seen, texts } = follow(client, id);
  shop.model.will(says('Hi'), says('Noted'), says('Noted'));
  const receipt = await client.send(id, { text: 'Hello', clientId: 'first' });
  await shop.settled();

  await shop.kill();
  await expect.poll(() => client.status).toBe('offline');
  await expect(client.me()).rejects.toMatchObject({ code: 'network' });
  const sent = Promise.all([
    client.send(id, { text: 'Hello', clientId: 'first' }),
    client.send(id, { text: 'Two' }),
    client.send(id, { text: 'Three' }),
  ]);
  await shop.start();

  expect((await sent)[0]).toEqual(receipt);
  await shop.settled();
  const { items } = await client.sessions.events(id);
  await expect.poll(() => seen.seqs).toEqual(items.map(({ seq }) => seq));
  expect(texts()?.filter((text) => text !== 'Noted')).toEqual(['Hello', 'Hi', 'Two', 'Three']);
});

it('learns what became of cards while it was away, and never goes back to an older copy', async () => {
  const token = await tokenFor('Reviewer 1', ['reviewer']);
  let whenAllowed = Promise.resolve();
  const client = connect(() => whenAllowed.then(() => token));
  let cards: Approval[] = [];
  const errors: Error[] = [];
  const watch = client.watchCards({ onChange: (all) => (cards = all), onError: (error) => errors.push(error) });
  const { id } = await shop.raiseCard('Customer 2', 'Refund please', refunds('A-1', 10));
  await expect.poll(() => cards).toMatchObject([{ id, status: 'pending' }]);
  const older = await client.approvals.get(id);

  let allow = () => {};
  whenAllowed = new Promise((resolve) => (allow = resolve));
  await shop.kill();
  await shop.start();
  shop.model.will(says('Sorry'));
  await connect(token).approvals.decide(id, { decision: 'reject', digest: older.digest ?? '' });
  await shop.settled();
  const next = await shop.raiseCard('Customer 2', 'Another', refunds('A-2', 20));
  allow();

  const current = [
    { id, status: 'rejected' },
    { id: next.id, status: 'pending' },
  ];
  await expect.poll(() => cards).toMatchObject(current);
  watch.accept(older);
  expect(cards).toMatchObject(current);
  expect((await client.approvals.list({ order: 'newest' })).items).toMatchObject(current.toReversed());
  expect((await client.approvals.list({ open: false })).items).toMatchObject([{ id }]);
  expect(errors).toEqual([]);
});
