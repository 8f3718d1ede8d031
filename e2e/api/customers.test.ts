import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { afterAll, expect, it } from 'vitest';
import { parseSettings } from '@app/config';
import { agent } from '../engine/shop.js';
import { apiAt } from '../support/api.js';
import { serveOnLoopback } from '../support/loopback.js';
import { useServer } from './server.js';

const SHOP_SECRET = 'the secret of the shop, long enough';
const [keys, otherKeys] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')];
const jwks = await serveOnLoopback(async (_body, response, { url }) =>
  url === '/down'
    ? response.writeHead(500).end()
    : response.end(JSON.stringify({ keys: [await exportJWK(keys.publicKey)] })),
);
afterAll(() => jwks.close());

const customers = [
  { issuer: 'shop', audience: 'desk', secret: SHOP_SECRET, idPrefix: 'shop:' },
  { issuer: 'app', audience: 'desk', jwksUrl: jwks.url, idPrefix: 'u' },
  { issuer: 'down', audience: 'desk', jwksUrl: `${jwks.url}/down`, idPrefix: 'down:' },
];
const site = useServer(() => ({ auth: { guests: true, customers } }));

const token = (claims: object, key: Parameters<SignJWT['sign']>[0]) =>
  new SignJWT({ sub: '7', aud: 'desk', ...claims })
    .setProtectedHeader({ alg: key instanceof Uint8Array ? 'HS256' : 'ES256' })
    .setExpirationTime('1h')
    .sign(key);
const fromShop = (claims: object = {}) => token({ iss: 'shop', ...claims }, Buffer.from(SHOP_SECRET));
const fromApp = (claims: object = {}, key = keys.privateKey) => token({ iss: 'app', ...claims }, key);
const me = async (bearer: Promise<string> | string) =>
  (await apiAt(site.url, await bearer).request('GET', '/v1/me')).body;

it('a host’s token, by secret or by key set, makes a customer and never staff', async () => {
  const claims = { roles: ['operator', 'admin'], plan: 'gold' };
  expect([await me(fromShop(claims)), await me(fromApp(claims))]).toMatchObject([
    { id: 'shop:7', issuer: 'customer:shop', roles: [], claims: { plan: 'gold' } },
    { id: 'u7', issuer: 'customer:app', roles: [] },
  ]);
});

it.each<[string, () => Promise<string>]>([
  ['for another audience', () => fromShop({ aud: 'other' })],
  ['without its issuer', () => fromShop({ iss: undefined })],
  ['under another key', () => fromApp({}, otherKeys.privateKey)],
  ['in the name of another issuer', () => fromShop({ iss: 'app' })],
  ['in the name of a guest', () => fromShop({ iss: 'countersign:guest' })],
  ['with the id of an account', () => fromApp({ sub: `sr_${'0'.repeat(32)}` })],
])('a host’s token is refused %s', async (_name, make) => {
  expect((await me(make())).code).toBe('unauthenticated');
});

it('a key set that is down is no verdict on the token', async () => {
  expect((await me(fromApp({ iss: 'down' }))).code).toBe('unavailable');
});

it('the same id from another source is another person', async () => {
  const { id } = await apiAt(site.url, await fromShop()).post('/v1/sessions');
  expect((await (await site.as('shop:7')).request('GET', `/v1/sessions/${id}`)).status).toBe(404);
});

it('each guest is someone new, who can chat and no more', async () => {
  const [one, other] = [await apiAt(site.url).post('/v1/auth/guest'), await apiAt(site.url).post('/v1/auth/guest')];
  const { id: sessionId } = await apiAt(site.url, one.token).post('/v1/sessions');
  expect((await (await site.socket(one.token)).ask('message:send', { sessionId, text: 'Hello' })).ok).toBe(true);
  expect([
    (await apiAt(site.url, other.token).request('GET', `/v1/sessions/${sessionId}`)).status,
    (await me(one.token)).roles,
  ]).toEqual([404, []]);
});

it.each<[object, RegExp]>([
  [{ customers: customers.map((one) => ({ ...one, idPrefix: '' })) }, /each needs an idPrefix/],
  [{ customers: [{ issuer: 'a', audience: 'b', jwksUrl: 'http://keys.example/' }] }, /must be https/],
  [{ customers: [{ issuer: 'a', audience: 'b' }] }, /either `secret` or `jwksUrl`/],
  [{ allowedOrigins: ['*'] }, /must be an origin/],
])('a config is refused for %j', (auth, message) => {
  expect(() => parseSettings({ agent: agent('Desk'), auth })).toThrow(message);
});
