import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { freePort, serveOnLoopback } from '../support/loopback.js';
import { Browser } from './browser.js';
import { useServer } from './server.js';

const port = await freePort();
const issuer = `http://127.0.0.1:${port}`;
const roles = { support: ['reviewer'], money: ['reviewer', 'finance'] };
const site = useServer(() => ({
  auth: { accounts: false, oidc: { issuer, clientId: 'desk', clientSecret: 'hush', roles } },
}));
const groups: Record<string, string[]> = {
  both: ['support', 'money', 'other'],
  none: ['other'],
  fickle: ['support'],
  barred: ['support'],
};
const server = createServer();

beforeAll(async () => {
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'desk', client_secret: 'hush', redirect_uris: [`${site.url}/console/signed-in`] }],
    pkce: { required: () => true },
    claims: { openid: ['sub'], email: ['email'], profile: ['name'], groups: ['groups'] },
    findAccount: (_context: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, email: 'same@staff.example', groups: groups[sub] }),
    }),
  });
  await once(server.on('request', provider.callback()).listen(port, '127.0.0.1'), 'listening');
});
afterAll(() => server.close().closeAllConnections());

/** Signs in and consents on the provider's own pages, and returns the query that it sends the browser back with. */
async function visitProvider(browser: Browser, login: string): Promise<string> {
  const jar = new Browser(issuer);
  let url = new URL((await browser.request('POST', '/v1/auth/oidc/start')).body.url);
  let body: URLSearchParams | undefined;
  while (url.origin === issuer) {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      body,
      headers: { cookie: jar.headers.cookie ?? '' },
      redirect: 'manual',
    });
    jar.keep(response);
    const [, prompt] = /name="prompt" value="(\w+)"/.exec(await response.text()) ?? [];
    expect(response.status).toBeLessThan(400);
    body = prompt ? new URLSearchParams({ prompt, login, password: 'any' }) : undefined;
    url = new URL(response.headers.get('location') ?? url, url);
  }
  return url.search;
}

async function signIn(login: string) {
  const browser = new Browser(site.url);
  const { status, body: user } = await browser.request('POST', '/v1/auth/oidc/finish', {
    query: await visitProvider(browser, login),
  });
  return { browser, status, user };
}

it('signs in with PKCE, and maps groups to roles', async () => {
  const { browser, user } = await signIn('both');
  expect(user).toMatchObject({ issuer: `oidc:${issuer}`, name: 'same@staff.example', roles: ['reviewer', 'finance'] });
  expect([(await signIn('both')).user.id, await browser.status('GET', '/v1/holds')]).toEqual([user.id, 200]);
  expect([(await signIn('fickle')).user.id === user.id, (await signIn('none')).status, site.setupUrl]).toEqual([
    false,
    403,
    undefined,
  ]);
});

it('takes a role from earlier sign-ins once the provider has', async () => {
  const { browser } = await signIn('fickle');
  groups.fickle = [];
  expect([(await signIn('fickle')).status, await browser.status('GET', '/v1/holds')]).toEqual([403, 403]);
});

it('keeps a disabled account out, and its roles the provider’s to say', async () => {
  const [{ user }, admin] = [await signIn('barred'), await site.as('root', 'admin')];
  expect((await admin.request('PATCH', `/v1/users/${user.id}`, { roles: ['admin'] })).status).toBe(409);
  await admin.request('PATCH', `/v1/users/${user.id}`, { disabled: true });
  expect((await signIn('barred')).status).toBe(403);
});

it('finishes a flow only in the browser that began it, and only once', async () => {
  const [own, other] = [new Browser(site.url), new Browser(site.url)];
  const query = await visitProvider(own, 'both');
  const { cookie = '' } = own.headers;
  const finish = (browser: Browser, headers = {}) => browser.status('POST', '/v1/auth/oidc/finish', { query }, headers);
  await other.request('POST', '/v1/auth/oidc/start');
  expect([
    await finish(other),
    await finish(new Browser(site.url)),
    await finish(own),
    await finish(own, { cookie }),
  ]).toEqual([401, 401, 200, 401]);
});

describe('at a provider that lists no `groups` scope', async () => {
  const plain = await serveOnLoopback(async (_body, response) => {
    const metadata = { issuer: plain.url, authorization_endpoint: `${plain.url}/auth`, scopes_supported: ['openid'] };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(metadata));
  });
  afterAll(() => plain.close());
  const other = useServer(() => ({ auth: { oidc: { issuer: plain.url, clientId: 'desk', roles } } }));

  it('does not ask for it', async () => {
    const { body } = await new Browser(other.url).request('POST', '/v1/auth/oidc/start');
    expect(new URL(body.url).searchParams.get('scope')).toBe('openid profile email');
  });
});
