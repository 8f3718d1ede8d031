import { CompactSign } from 'jose';
import { expect, it, onTestFinished } from 'vitest';
import { apiAt, socketAt } from '../support/api.js';
import { SECRET, tokenFor } from '../support/server-process.js';
import { shopSignIn, startHost } from './host.js';

const CSRF = { 'x-countersign-csrf': '1' };
const COOKIE = { cookie: 'shop=7' };
const ELSEWHERE = 'https://elsewhere.example';

it("takes the app's own token or cookie, with no roles, and shows staff the name", async () => {
  const { origin, url } = await startHost({ options: { auth: shopSignIn().auth } });
  const byCookie = apiAt(url, undefined, { ...COOKIE, ...CSRF, origin });
  const me = { id: '7', issuer: 'customer:shop', name: 'Customer 7', roles: [], claims: { email: '7@example.com' } };
  expect([await byCookie.get('/v1/me'), await apiAt(url, 'shop-7').get('/v1/me')]).toEqual([me, me]);

  const staff = await socketAt(url, await tokenFor('staff', ['operator']));
  onTestFinished(() => void staff.socket.close());
  await staff.ask('approvals:subscribe');
  const session = await byCookie.post('/v1/sessions');
  await byCookie.post(`/v1/sessions/${session.id}/messages`, { text: 'refund' });
  await expect.poll(() => staff.received.approval).toMatchObject([{ userName: 'Customer 7' }]);
  const operator = apiAt(url, await tokenFor('staff', ['operator']));
  for (const list of ['/v1/sessions', '/v1/approvals']) {
    expect((await operator.get(list)).items).toMatchObject([{ userId: '7', userName: 'Customer 7' }]);
    expect((await byCookie.get(list)).items[0]).not.toHaveProperty('userName');
  }
  for (const stranger of [apiAt(url), apiAt(url, 'nonsense')])
    expect((await stranger.request('POST', '/v1/sessions')).status).toBe(401);
});

it("does not let another site act with the customer's cookie, even one that may embed the chat", async () => {
  const { origin, url } = await startHost({ options: { auth: { ...shopSignIn().auth, allowedOrigins: [ELSEWHERE] } } });
  const post = async (token, headers) =>
    (await apiAt(url, token, { ...COOKIE, ...headers }).request('POST', '/v1/sessions')).status;
  expect({
    foreign: await post(undefined, { ...CSRF, origin: ELSEWHERE }),
    opaque: await post(undefined, { ...CSRF, origin: 'null' }),
    form: await post(undefined, { origin }),
    noOrigin: await post(undefined, CSRF),
    madeUpToken: await post('made-up', { origin: ELSEWHERE }),
    realToken: await post('shop-8', { origin: ELSEWHERE }),
  }).toEqual({ foreign: 403, opaque: 403, form: 403, noOrigin: 403, madeUpToken: 401, realToken: 201 });

  const foreign = { ...COOKIE, origin: ELSEWHERE };
  await expect(socketAt(url, undefined, foreign)).rejects.toMatchObject({ data: { code: 'forbidden' } });
  await expect(socketAt(url, undefined, { origin: ELSEWHERE })).rejects.toMatchObject({ data: { code: 'forbidden' } });
  await expect(socketAt(url, 'made-up', foreign)).rejects.toMatchObject({ data: { code: 'unauthenticated' } });
  const read = await apiAt(url, undefined, foreign).request('GET', '/v1/me');
  expect(read.headers.get('access-control-allow-credentials')).toBeNull();
});

it('never takes an expired token of ours, or a dead key, for the customer whose cookie came with it', async () => {
  const { url } = await startHost({ options: { auth: shopSignIn().auth } });
  for (const token of [await tokenFor('staff', ['reviewer'], '-1h'), 'cs_key_gone'])
    expect((await apiAt(url, token, COOKIE).request('GET', '/v1/me')).status).toBe(401);
});

it("refuses a socket's next request once the app has signed its customer out", async () => {
  const { auth, signedOut } = shopSignIn();
  const { origin, url, countersign } = await startHost({ options: { auth } });
  const { id: sessionId } = await countersign.startSession({ id: 7 });
  const { socket, ask } = await socketAt(url, undefined, { ...COOKIE, origin });
  onTestFinished(() => void socket.close());
  expect(await ask('session:subscribe', { sessionId })).toMatchObject({ ok: true });
  signedOut.add('7');
  expect(await ask('message:send', { sessionId, text: 'Hello' })).toMatchObject({ error: { code: 'unauthenticated' } });
});

it('refuses the request when `verify` throws or gives something else, and logs why', async () => {
  const answers = {
    throws: () => Promise.reject(new Error('jwt malformed')),
    misnamed: () => ({ userId: 7 }),
    ours: () => ({ id: `usr_${'0'.repeat(32)}` }),
  };
  const { url, logs } = await startHost({
    options: { auth: { customers: [{ issuer: 'shop', verify: ({ token }) => answers[token]() }] } },
  });
  const statuses = [];
  for (const token of Object.keys(answers)) statuses.push((await apiAt(url, token).request('GET', '/v1/me')).status);
  expect(statuses).toEqual([401, 500, 500]);
  expect(logs.join()).toMatch(/jwt malformed.*must give \{ id,.*kept for accounts/);
});

it('accepts a numeric `sub`, to its last digit', async () => {
  const { url } = await startHost();
  const idOf = async (digits: string) => {
    const claims = Buffer.from(`{"sub":${digits},"exp":${Math.round(Date.now() / 1000) + 60}}`);
    const token = await new CompactSign(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(SECRET));
    return (await apiAt(url, token).request('GET', '/v1/me')).body.id;
  };
  expect([
    await idOf('0'),
    await idOf('42'),
    await idOf('9007199254740993'),
    await idOf('9007199254740992'),
    await idOf('1.5'),
  ]).toEqual(['0', '42', '9007199254740993', '9007199254740992', undefined]);
});
