import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { Client, Outbox, type OutboxOptions, OutboxStorage, type TextStorage } from '@app/client';
import { says } from '../support/fake-model.js';
import { png } from '../support/sample-files.js';
import { tokenFor } from '../support/server-process.js';
import { badNetworkTo, type Fault } from './bad-network.js';
import { Shop } from './shop.js';

const shop = Shop.forThisFile({ config: 'store.config.ts' });
beforeAll(() => void (shop.model.otherwise = says('Noted.')));

/** A browser's disk, which takes values up to a size. */
function disk(largest = Infinity) {
  const values = new Map<string, string>();
  const text: TextStorage = {
    get length() {
      return values.size;
    },
    key: (index) => [...values.keys()][index] ?? null,
    getItem: (key) => values.get(key) ?? null,
    setItem(key, value) {
      if (value.length > largest) throw new Error('The storage is full.');
      values.set(key, value);
    },
    removeItem: (key) => void values.delete(key),
  };
  return { values, visit: () => ({ storage: new OutboxStorage({ text: () => text }) }) };
}

async function open(user: string, options: Partial<OutboxOptions> = {}, ...faults: Fault[]) {
  const network = await badNetworkTo(shop.url);
  network.faults.push(...faults);
  const client = new Client({ url: network.url, token: await tokenFor(user) });
  onTestFinished(() => {
    client.close();
    network.close();
  });
  const outbox = new Outbox(client, { customer: await client.me(), ...options });
  const states = () => outbox.messages.map(({ text, status, reason }) => [text, reason ?? status].join(': '));
  return { client, outbox, network, states };
}

async function storedBy(client: Client): Promise<string[][]> {
  const { items } = await client.sessions.list();
  const pages = await Promise.all(items.toReversed().map(({ id }) => client.sessions.events(id)));
  return pages.map((page) => page.items.flatMap(({ type, data }) => (type === 'message.user' ? [data.text] : [])));
}

it('makes one conversation and keeps the order, when replies are lost and two tabs send the same messages', async () => {
  const { visit } = disk();
  const first = await open('Customer 1', visit(), 'drop', 'halve', 'none', 'drop');
  for (const text of ['One', 'Two', 'Three']) first.outbox.send({}, text);
  const second = await open('Customer 1', visit(), 'late reply', 'drop');
  await expect.poll(() => storedBy(first.client)).toEqual([['One', 'Two', 'Three']]);
  await expect.poll(() => [...first.states(), ...second.states()].join()).not.toContain('sending');
  expect(await storedBy(first.client)).toEqual([['One', 'Two', 'Three']]);
});

it('does not call a message unsent that the server has, when it has grown old or its repeat is refused', async () => {
  const { visit } = disk();
  const before = await open('Customer 2', visit(), 'none', 'drop', 'refuse', 'drop', ...Array(20).fill('cut'));
  const { id } = await before.client.sessions.create();
  before.outbox.send(id, 'Refused');
  await expect.poll(before.states).toEqual(['Refused: sent']);
  before.outbox.send(id, 'Arrived');
  before.outbox.send(id, 'Never left');
  await expect.poll(() => before.network.met.length).toBeGreaterThan(3);
  before.outbox.close();

  const later = await open('Customer 2', { ...visit(), askAfterMs: 0 });
  await expect.poll(later.states).toEqual(['Arrived: sent', 'Never left: old']);
  expect(await storedBy(later.client)).toEqual([['Refused', 'Arrived']]);
});

it('holds what was written behind a refused message, and names the conversation after the one that goes', async () => {
  const { client, outbox, states } = await open('Customer 8', {}, 'refuse');
  for (const text of ['Cancel order 1', 'Yes, that one']) outbox.send({}, text);
  await expect.poll(states).toEqual(['Cancel order 1: rate_limited', 'Yes, that one: behind']);
  outbox.send({}, 'Never mind');
  await expect.poll(() => storedBy(client)).toEqual([['Never mind']]);
  expect((await client.sessions.list()).items[0].metadata).toEqual({ title: 'Never mind' });
});

it("never shows or sends another customer's, and clears only its own", async () => {
  const { visit, values } = disk();
  const one = await open('Customer 3', visit(), 'refuse');
  one.outbox.send({}, 'Mine');
  one.outbox.setText({}, 'My draft');
  await expect.poll(one.states).toEqual(['Mine: rate_limited']);
  const namesake = await open('Customer 3', { ...visit(), customer: { issuer: 'another', id: 'Customer 3' } });
  expect([namesake.states(), namesake.outbox.draftOf({}).text]).toEqual([[], '']);
  await namesake.outbox.clear();
  expect(values.size).toBe(2);
  await one.outbox.clear();
  expect([values.size, one.states()]).toEqual([0, []]);
});

it('sends from memory when the storage is full, and passes over records that it cannot read', async () => {
  const { visit, values } = disk(400);
  const { storage } = visit();
  const customer = { issuer: 'shop', id: '4' };
  values.set(`${storage.prefixOf(customer)}message.a`, '{"text":');
  values.set(`${storage.prefixOf(customer)}message.b`, '{"text":"No address","files":[]}');
  const { client, outbox } = await open('Customer 4', { storage, customer });
  const long = 'x'.repeat(500);
  outbox.setText({}, 'x');
  outbox.setText({}, long);
  expect([outbox.draftOf({}).text, values.size]).toEqual([long, 2]);
  outbox.send({});
  expect(outbox.messages).toMatchObject([{ text: long, status: 'sending', isSaved: false }]);
  await expect.poll(() => storedBy(client)).toEqual([[long]]);
});

it('keeps the draft when it is too long, and leaves a draft that another tab is typing', async () => {
  const { visit } = disk();
  const [one, other] = [await open('Customer 5', visit()), await open('Customer 5', visit())];
  one.outbox.setText({}, 'x'.repeat(40_000));
  expect(() => one.outbox.send({})).toThrow(expect.objectContaining({ code: 'too_large' }));
  expect(one.outbox.draftOf({}).text).toHaveLength(40_000);
  other.outbox.setText({}, 'Something else');
  one.outbox.moveDraft({}, 'ses_1');
  expect(other.outbox.draftOf({}).text).toBe('Something else');
});

it('uploads a file again after a cut, and holds a message whose file has gone with its page', async () => {
  const { visit } = disk();
  const { client, outbox, states } = await open('Customer 6', visit(), 'none', 'cut', 'none', 'none', 'refuse');
  const { id } = await client.sessions.create();
  for (const text of ['First', 'Second']) {
    outbox.setText(id, text);
    outbox.attach(id, new Blob([png()], { type: 'image/png' }), 'dent ü.png');
    outbox.send(id);
  }
  await expect.poll(states).toEqual(['First: sent', 'Second: file_quota']);
  const [file] = (await client.sessions.events(id)).items.flatMap(({ data }) => data.files ?? []);
  expect(file.name).toBe('dent ü.png');
  expect(Buffer.from(await (await client.files.download(file.id)).arrayBuffer())).toEqual(png());

  const later = await open('Customer 6', visit());
  later.outbox.retry(later.outbox.messages[0].clientId);
  await expect.poll(later.states).toEqual(['Second: file_lost']);
});

it('lists conversations page by page, with those that the back end starts', async () => {
  const { client } = await open('Customer 7');
  const made = await Promise.all(Array.from({ length: 101 }, () => client.sessions.create()));
  const list = { ids: [] as string[], hasMore: false };
  const watch = client.watchOwnSessions({
    onChange: (sessions, hasMore) => Object.assign(list, { ids: sessions.map(({ id }) => id), hasMore }),
    onError: (error) => expect.unreachable(error.message),
  });
  await expect.poll(() => list.hasMore).toBe(true);
  while (list.hasMore) await watch.more();
  const backEnd = new Client({ url: shop.url, token: await tokenFor('back end', ['service']) });
  made.push(await backEnd.sessions.create({ for: { id: 'Customer 7' } }));
  await expect.poll(() => list.ids.toReversed()).toEqual(made.map(({ id }) => id).sort());
});
