import { describe, expect, it } from 'vitest';
import { apiAt } from '../support/api.js';
import { tokenFor } from '../support/server-process.js';
import { Browser } from './browser.js';
import { useServer } from './server.js';

const SHOP = 'https://shop.example';
const site = useServer(() => ({
  auth: { allowedOrigins: [SHOP], proxies: 1 },
  policy: [{ name: 'two', tool: 'refund', action: 'review', approvals: 2 }],
}));
const password = 'correct horse battery';
const secretIn = (link: string) => link.split('=')[1];
const root = () => site.as('root', 'admin');
const closing = ({ socket }: Awaited<ReturnType<typeof site.socket>>) =>
  new Promise((resolve) => socket.on('disconnect', resolve));

async function member(name: string, ...roles: string[]) {
  const email = `${name}@staff.example`;
  const { account, path } = await (await root()).post('/v1/users', { email, roles });
  const browser = new Browser(site.url);
  expect(await browser.status('POST', '/v1/auth/accept', { invitation: secretIn(path), password })).toBe(200);
  const change = async (fields: object) => (await root()).request('PATCH', `/v1/users/${account.id}`, fields);
  return { email, id: account.id as string, path: path as string, browser, change };
}

const signIn = (email: string, guess = password, headers = {}) =>
  new Browser(site.url).status('POST', '/v1/auth/sign-in', { email, password: guess }, headers);

it('the link printed at start makes one admin, however many use it at once', async () => {
  const browsers = [new Browser(site.url), new Browser(site.url)];
  const use = (browser: Browser, fields: object) =>
    browser.request('POST', '/v1/auth/accept', { invitation: secretIn(site.setupUrl), password, ...fields });
  expect((await use(new Browser(site.url), { email: 'a@staff.example', password: 'short' })).body.field).toBe(
    'password',
  );
  const replies = await Promise.all(
    browsers.map((browser, index) => use(browser, { email: `first-${index}@staff.example` })),
  );
  expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 404]);
  expect((await (await root()).get('/v1/users')).items).toMatchObject([
    { status: 'active', roles: expect.arrayContaining(['admin']) },
  ]);
});

it('invites the address in what was pasted, and signs it in however it is pasted again', async () => {
  const invite = async (email: string) => (await root()).request('POST', '/v1/users', { email, roles: [] });
  const { account, path } = (await invite('Bo Li <Bo@staff.example>,')).body;
  expect(account.email).toBe('bo@staff.example');
  await new Browser(site.url).request('POST', '/v1/auth/accept', { invitation: secretIn(path), password });
  expect([await signIn('bo@staff.example'), await signIn('mailto:bo@staff.example')]).toEqual([200, 200]);
  expect((await invite('bo@staff.example;')).status).toBe(409);
  expect((await invite('cy@staff.example, di@staff.example')).body.errors).toEqual([
    { field: 'email', message: 'This must be one email address, and this has several.' },
  ]);
});

it('shows the keys of a disabled admin as suspended, and keeps who changed what and why from reviewers', async () => {
  const { browser, change } = await member('departed', 'admin');
  const { id } = (await browser.request('POST', '/v1/keys', { label: 'Theirs', roles: [] })).body;
  const status = async () =>
    (await (await root()).get('/v1/keys')).items.find((key: { id: string }) => key.id === id).status;
  expect(await status()).toBe('active');
  await change({ disabled: true, reason: 'Left the company' });
  await change({ disabled: true });
  expect(await status()).toBe('suspended');
  await (await root()).request('DELETE', '/v1/users/administration/data');
  const { items } = await (await root()).get('/v1/audit/changes?limit=4');
  expect(items).toMatchObject([
    { type: 'account.changed', data: { by: { id: 'root' }, to: { disabled: true }, reason: 'Left the company' } },
    { type: 'key.made', data: { keyId: id, label: 'Theirs' } },
    { type: 'account.link_made' },
    { type: 'account.created', data: { account: { email: 'departed@staff.example' }, roles: ['admin'] } },
  ]);
  const reviewer = await site.as('curious', 'reviewer');
  expect((await reviewer.request('GET', `/v1/sessions/${items[0].sessionId}/events`)).status).toBe(404);
});

describe('an account', () => {
  it('comes from an invitation that works once, and signs in with an HttpOnly, SameSite cookie', async () => {
    const { browser, path, email, id } = await member('invited', 'reviewer');
    expect(browser.lastSetCookies).toEqual([expect.stringMatching(/HttpOnly; SameSite=Strict/)]);
    expect((await browser.request('GET', '/v1/me')).body).toMatchObject({ id, issuer: 'local', roles: ['reviewer'] });
    expect(
      await new Browser(site.url).status('POST', '/v1/auth/accept', { invitation: secretIn(path), password }),
    ).toBe(404);
    expect([
      await signIn(` ${email.toUpperCase()}`),
      await signIn(email, 'wrong'),
      await signIn('nobody@staff.example'),
    ]).toEqual([200, 401, 401]);
    expect((await (await root()).request('POST', '/v1/users', { email, roles: [] })).status).toBe(409);
  });

  it('gets a Secure cookie behind a proxy that ends TLS', async () => {
    const { browser, email } = await member('proxied');
    await browser.request(
      'POST',
      '/v1/auth/sign-in',
      { email, password },
      { origin: 'https://desk.example', 'x-forwarded-host': 'desk.example' },
    );
    expect(browser.lastSetCookies).toEqual([expect.stringContaining('Secure')]);
  });

  it('takes ten wrong passwords, from whichever address, and then none until a new link is used', async () => {
    const { email, id, browser } = await member('guessed');
    const guesses = await Promise.all(
      Array.from({ length: 11 }, (_, index) => signIn(email, 'wrong', { 'x-forwarded-for': `192.0.2.${index}` })),
    );
    expect([guesses.filter((status) => status === 401).length, await signIn(email)]).toEqual([10, 429]);

    const { path } = await (await root()).post(`/v1/users/${id}/invitations`);
    await new Browser(site.url).request('POST', '/v1/auth/accept', {
      invitation: secretIn(path),
      password: 'another long password',
    });
    expect([
      await signIn(email),
      await signIn(email, 'another long password'),
      await browser.status('GET', '/v1/me'),
    ]).toEqual([401, 200, 401]);
  });

  it('that is disabled, loses a role, or signs out has its sockets ended', async () => {
    const [disabled, demoted, leaving] = [
      await member('disabled', 'reviewer'),
      await member('demoted', 'reviewer'),
      await member('leaving'),
    ];
    const closed = await Promise.all(
      [disabled, demoted, leaving].map(async ({ browser }) => ({
        ended: closing(await site.socket(undefined, browser.headers)),
      })),
    );
    const stolen = leaving.browser.headers;
    await Promise.all([
      disabled.change({ disabled: true }),
      demoted.change({ roles: [] }),
      leaving.browser.request('POST', '/v1/auth/sign-out'),
    ]);
    await Promise.all(closed.map(({ ended }) => ended));
    expect([
      await signIn(disabled.email),
      await demoted.browser.status('GET', '/v1/holds'),
      await leaving.browser.status('GET', '/v1/me', undefined, stolen),
    ]).toEqual([401, 403, 401]);
    await disabled.change({ disabled: false });
    expect([await disabled.browser.status('GET', '/v1/me'), await signIn(disabled.email)]).toEqual([401, 200]);
  });

  it('does not get back a role from an admin who had not seen it go', async () => {
    const { change } = await member('contested', 'reviewer', 'operator');
    await change({ roles: ['reviewer'], rolesWere: ['operator', 'reviewer'] });
    const stale = await change({ roles: ['reviewer', 'operator', 'finance'], rolesWere: ['reviewer', 'operator'] });
    expect([stale.status, (await change({})).body.roles]).toEqual([409, ['reviewer']]);
  });

  it('cannot lock itself out', async () => {
    const { browser, id } = await member('careless', 'admin');
    expect([
      await browser.status('PATCH', `/v1/users/${id}`, { disabled: true }),
      await browser.status('PATCH', `/v1/users/${id}`, { roles: [] }),
    ]).toEqual([409, 409]);
  });

  it('is not the holder of a token with the same id', async () => {
    const { browser, id } = await member('twin');
    const session = (await browser.request('POST', '/v1/sessions')).body;
    expect((await (await site.as(id)).request('GET', `/v1/sessions/${session.id}`)).status).toBe(404);
  });
});

describe('from another site', () => {
  it('a cookie changes nothing and opens no socket, even if that site may call the API', async () => {
    const { browser } = await member('visitor', 'operator');
    for (const origin of [SHOP, 'http://127.0.0.1:1', 'null', '']) {
      expect(await browser.status('POST', '/v1/sessions', {}, { origin })).toBe(403);
      await expect(site.socket(undefined, { ...browser.headers, origin })).rejects.toMatchObject({
        data: { code: 'forbidden' },
      });
    }
    expect([
      await browser.status('POST', '/v1/sessions', {}, { 'x-countersign-csrf': '' }),
      await browser.status('POST', '/v1/sessions'),
    ]).toEqual([403, 201]);
  });

  it('only a listed origin may read a reply, and never with credentials', async () => {
    const headersFor = async (origin: string) =>
      (await apiAt(site.url, await tokenFor('a'), { origin }).request('GET', '/v1/me')).headers;
    const [listed, other] = [await headersFor(SHOP), await headersFor('https://other.example')];
    expect([
      listed.get('access-control-allow-origin'),
      listed.get('access-control-allow-credentials'),
      other.get('access-control-allow-origin'),
    ]).toEqual([SHOP, null, null]);
    expect([other.get('x-content-type-options'), other.get('cache-control')]).toEqual(['nosniff', 'no-store']);
  });
});

describe('an API key', () => {
  async function keyOf(name: string, ...roles: string[]) {
    const maker = await member(name, 'admin', 'reviewer');
    const { body } = await maker.browser.request('POST', '/v1/keys', { label: 'Bot', roles });
    return { maker, id: body.id as string, key: body.key as string, api: apiAt(site.url, body.key) };
  }

  it('whose request is repeated leaves one that works, and none of another admin’s is touched', async () => {
    const [one, other] = [await member('repeats', 'admin'), await member('bystander', 'admin')];
    const keys = [];
    for (const { browser } of [other, one, one])
      keys.push((await browser.request('POST', '/v1/keys', { label: 'Bot', roles: [], clientId: 'same' })).body.key);
    const replies = await Promise.all(keys.map((key) => apiAt(site.url, key).request('GET', '/v1/me')));
    expect(replies.map(({ status }) => status)).toEqual([200, 401, 200]);
  });

  it('has its own roles, is shown once, and is no cookie', async () => {
    const { maker, key, api } = await keyOf('maker', 'metrics');
    expect([(await api.request('GET', '/metrics')).status, (await api.request('GET', '/v1/users')).status]).toEqual([
      200, 403,
    ]);
    expect([(await maker.browser.request('GET', '/v1/keys')).text, ...site.logs].join()).not.toContain(key);
    expect(await maker.browser.status('GET', '/v1/me', undefined, { cookie: `countersign_sign_in=${key}` })).toBe(401);
  });

  it('and its maker are one voter, and it makes no other key', async () => {
    const [{ maker, api }, { card }] = [await keyOf('voter', 'reviewer', 'admin'), await site.paused()];
    const vote = [`/v1/approvals/${card.id}/decisions`, { decision: 'approve', digest: card.digest }] as const;
    expect((await api.post(...vote)).votes).toMatchObject([
      { by: { id: maker.id, name: expect.stringContaining('Bot') } },
    ]);
    expect((await maker.browser.request('POST', ...vote)).body.code).toBe('already_decided');
    expect((await api.request('POST', '/v1/keys', { label: 'Child', roles: [] })).status).toBe(403);
  });

  it.each(['it is revoked', 'its maker is disabled', 'its maker is no longer an admin'])(
    'stops at once, sockets too, when %s',
    async (when) => {
      const { maker, id, key, api } = await keyOf(when.replaceAll(' ', '-'), 'reviewer');
      const connected = await site.socket(key);
      const ended = closing(connected);
      if (when.includes('revoked')) await (await root()).request('DELETE', `/v1/keys/${id}`);
      else await maker.change(when.includes('disabled') ? { disabled: true } : { roles: ['reviewer'] });
      const answered = connected.socket.connected
        ? connected.ask('approvals:subscribe').then(
            ({ ok }) => ok,
            () => false,
          )
        : false;
      expect([await answered, (await api.request('GET', '/v1/me')).status]).toEqual([false, 401]);
      await ended;
    },
  );
});
