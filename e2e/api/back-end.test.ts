import { SignJWT } from 'jose';
import { expect, it } from 'vitest';
import { apiAt } from '../support/api.js';
import { tokenFor } from '../support/server-process.js';
import { useServer } from './server.js';

const SHOP_SECRET = 'the secret of the shop, long enough';
const site = useServer(() => ({
  auth: { customers: [{ issuer: 'shop', audience: 'chat', secret: SHOP_SECRET, idPrefix: 'shop-' }] },
}));

it('a customer who has the chat open hears of a session that the back end starts, and nobody else does', async () => {
  const [own, other] = [await site.socket(await tokenFor('kim')), await site.socket(await tokenFor('lee'))];
  for (const { ask } of [own, other])
    expect(await ask('sessions:subscribe', { own: true })).toMatchObject({ ok: true, items: [] });
  const shop = await site.as('shop', 'service');
  const { id } = await shop.post('/v1/sessions', { for: { id: 'kim', name: 'Kim' } });
  await shop.post(`/v1/sessions/${id}/signals`, { name: 'parcel_late' });
  await expect.poll(() => own.received.session.at(-1)).toMatchObject({ id, status: 'idle', unread: true });
  await (await site.as('kim')).post(`/v1/sessions/${id}/seen`, { seq: 1000 });
  await expect.poll(() => own.received.session.at(-1)).toMatchObject({ id, unread: false });
  expect([own.received.session.at(-1).cost, other.received.session]).toEqual([undefined, []]);
  expect(await (await site.as('o', 'operator')).get(`/v1/sessions/${id}`)).toMatchObject({
    userId: 'kim',
    userName: 'Kim',
  });
});

it.each([
  { id: '42', issuer: 'shop' },
  { id: 'shop-42', issuer: 'customer:shop' },
])('%j names a customer of the builder’s own sign-in', async (owner) => {
  const { id } = await (await site.as('shop', 'service')).post('/v1/sessions', { for: owner });
  const token = await new SignJWT({ sub: '42', iss: 'shop', aud: 'chat' })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(Buffer.from(SHOP_SECRET));
  expect(await apiAt(site.url, token).get(`/v1/sessions/${id}`)).toMatchObject({ userId: 'shop-42' });
});

it.each([
  [['service'], { id: '42', issuer: 'shpo' }, 400],
  [['service'], { id: '42', issuer: 'local' }, 400],
  [['operator', 'admin'], { id: '42' }, 403],
])('the roles %j cannot start a session for %j', async (roles, owner, status) => {
  expect((await (await site.as('caller', ...roles)).request('POST', '/v1/sessions', { for: owner })).status).toBe(
    status,
  );
});

it.each([{}, { output: 1, error: 'Both' }])('%j is no result', async (body) => {
  const { body: problem } = await (await site.as('shop', 'service')).request('POST', '/v1/calls/any/result', body);
  expect(problem).toMatchObject({ code: 'invalid', detail: expect.stringContaining('either `output` or `error`') });
});
