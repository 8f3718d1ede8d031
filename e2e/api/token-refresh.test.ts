import { expect, it, onTestFinished } from 'vitest';
import { Client } from 'countersign/client';
import { tokenFor } from '../support/server-process.js';
import { Shop } from '../web/shop.js';

const shop = Shop.forThisFile();

/** A client whose function hands these out in turn, and then repeats the last. */
function clientWith(...tokens: string[]) {
  const told: (string | undefined)[] = [];
  const client = new Client({
    url: shop.url,
    token: ({ refused }) => tokens[told.push(refused) - 1] ?? tokens.at(-1) ?? '',
  });
  onTestFinished(() => client.close());
  return { client, told, firstStatus: () => new Promise((resolve) => client.onStatus(resolve)) };
}

it('repeats a request, body and all, with the next token', async () => {
  const { client, told } = clientWith('old', await tokenFor('customer-1'));
  expect(await client.sessions.create({ metadata: { page: 'cart' } })).toMatchObject({ metadata: { page: 'cart' } });
  expect(told).toEqual([undefined, 'old']);
});

it('gives a request up when the second token is refused too', async () => {
  const { client, told } = clientWith('old', 'older', await tokenFor('customer-1'));
  await expect(client.me()).rejects.toMatchObject({ code: 'unauthenticated' });
  expect(told).toEqual([undefined, 'old']);
});

it('keeps a token that only lacks a role', async () => {
  const { client, told } = clientWith(await tokenFor('customer-1'));
  await expect(client.holds.list()).rejects.toMatchObject({ code: 'forbidden' });
  expect(told).toEqual([undefined]);
});

it('connects with the next token, and troubles no listener', async () => {
  const { told, firstStatus } = clientWith('old', await tokenFor('customer-1'));
  expect(await firstStatus()).toBe('online');
  expect(told).toEqual([undefined, 'old']);
});

it('reports a second refusal on the socket, and recovers when a good token comes', async () => {
  const { client, told, firstStatus } = clientWith('old', 'older', await tokenFor('customer-1'));
  expect(await firstStatus()).toBe('unauthenticated');
  await expect.poll(() => client.status).toBe('online');
  expect(told).toEqual([undefined, 'old', 'older']);
});
