import { SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, it } from 'vitest';
import { socketRequestSchemas } from '@app/protocol';
import { type Api, apiAt } from '../support/api.js';
import { SECRET, tokenFor } from '../support/server-process.js';
import { useServer } from './server.js';

const site = useServer();

const CALLERS = {
  nobody: undefined,
  owner: [],
  stranger: [],
  reviewer: ['reviewer'],
  operator: ['operator'],
  admin: ['admin'],
};

/** The status that each caller gets, in the order above, on a session of `owner` that waits for a review. */
const ROUTES: Record<string, number[]> = {
  'GET /healthz': [200, 200, 200, 200, 200, 200],
  'GET /readyz': [200, 200, 200, 200, 200, 200],
  'GET /openapi.json': [200, 200, 200, 200, 200, 200],
  'GET /v1/site': [200, 200, 200, 200, 200, 200],
  'GET /v1/me': [401, 200, 200, 200, 200, 200],
  'POST /v1/sessions': [401, 201, 201, 201, 201, 201],
  'GET /v1/sessions': [401, 200, 200, 200, 200, 200],
  'GET /v1/sessions/{id}': [401, 200, 404, 200, 200, 404],
  'GET /v1/sessions/{id}/events': [401, 200, 404, 200, 200, 404],
  'POST /v1/sessions/{id}/messages': [401, 202, 404, 403, 403, 404],
  'POST /v1/sessions/{id}/seen': [401, 204, 404, 403, 403, 404],
  // This server takes no files. Who may read one is in files.test.ts.
  'POST /v1/sessions/{id}/files': [401, 400, 404, 403, 403, 404],
  'GET /v1/files/{id}': [401, 404, 404, 404, 404, 404],
  'POST /v1/sessions/{id}/signals': [401, 403, 403, 403, 403, 403],
  'POST /v1/calls/{callId}/result': [401, 403, 403, 403, 403, 403],
  'POST /v1/sessions/{id}/stop': [401, 200, 404, 403, 200, 404],
  'POST /v1/sessions/{id}/cancel': [401, 200, 404, 403, 200, 404],
  'POST /v1/sessions/{id}/takeover': [401, 403, 404, 403, 200, 404],
  'POST /v1/sessions/{id}/read': [401, 403, 404, 403, 204, 404],
  'POST /v1/sessions/{id}/replies': [401, 403, 404, 403, 409, 404],
  'POST /v1/sessions/{id}/release': [401, 403, 404, 403, 200, 404],
  'POST /v1/ag-ui': [401, 200, 200, 200, 200, 200],
  'GET /v1/agents': [401, 403, 403, 403, 200, 403],
  'GET /v1/approvals': [401, 200, 200, 200, 200, 200],
  'GET /v1/approvals/{id}': [401, 200, 404, 200, 200, 404],
  'GET /v1/approvals/{id}/written': [401, 403, 404, 200, 200, 404],
  'POST /v1/approvals/{id}/decisions': [401, 403, 404, 200, 403, 404],
  'POST /v1/approvals/{id}/withdraw': [401, 200, 404, 403, 403, 404],
  'POST /v1/approvals/{id}/claim': [401, 403, 404, 200, 403, 404],
  'DELETE /v1/approvals/{id}/claim': [401, 403, 404, 200, 403, 404],
  'GET /v1/holds': [401, 403, 403, 200, 200, 403],
  'PUT /v1/holds/{tool}': [401, 403, 403, 403, 200, 403],
  'DELETE /v1/holds/{tool}': [401, 403, 403, 403, 204, 403],
  'GET /v1/deliveries': [401, 403, 403, 403, 200, 403],
  'POST /v1/deliveries/{id}/resend': [401, 403, 403, 403, 404, 403],
  'GET /v1/deliveries/failing': [401, 403, 403, 403, 200, 403],
  // This server has no adapter. Who may click is in e2e/notify.
  'POST /v1/notify/{adapter}': [404, 404, 404, 404, 404, 404],
  'GET /v1/me/account': [401, 404, 404, 404, 404, 404],
  'PATCH /v1/me/account': [401, 404, 404, 404, 404, 404],
  'GET /v1/calls': [401, 403, 403, 403, 200, 403],
  'GET /v1/calls/{id}': [401, 403, 403, 403, 200, 403],
  'DELETE /v1/users/{userId}/data': [401, 403, 403, 403, 403, 200],
  'POST /v1/sessions/{id}/feedback': [401, 400, 404, 403, 403, 404],
  'GET /v1/sessions/{id}/runs': [401, 403, 404, 403, 200, 404],
  'GET /v1/runs/{id}/trace': [401, 403, 403, 403, 404, 403],
  'GET /v1/graph': [401, 403, 403, 200, 200, 403],
  'GET /v1/workflows': [401, 403, 403, 403, 200, 403],
  'GET /v1/memories': [401, 200, 200, 200, 200, 200],
  'DELETE /v1/memories/{id}': [401, 404, 404, 404, 404, 404],
  'GET /v1/sessions/{id}/scene': [401, 403, 404, 403, 200, 404],
  // The session has no event with the `seq` that is sent.
  'POST /v1/sessions/{id}/forks': [401, 403, 404, 403, 400, 404],
  'GET /v1/case-sources': [401, 403, 403, 403, 200, 403],
  'GET /v1/case-sources/{id}/case': [401, 403, 403, 403, 404, 403],
  'GET /v1/cases': [401, 403, 403, 403, 200, 403],
  'POST /v1/studies': [401, 403, 403, 403, 201, 403],
  'GET /v1/studies': [401, 403, 403, 403, 200, 403],
  'GET /v1/studies/{id}': [401, 403, 403, 403, 404, 403],
  'GET /v1/lessons': [401, 403, 403, 200, 200, 403],
  'POST /v1/lessons/{agent}/rollback': [401, 403, 403, 404, 404, 403],
  'GET /v1/statistics': [401, 403, 403, 403, 200, 403],
  'GET /metrics': [401, 403, 403, 403, 200, 403],
  'GET /v1/users': [401, 403, 403, 403, 403, 200],
  'POST /v1/users': [401, 403, 403, 403, 403, 201],
  'PATCH /v1/users/{userId}': [401, 403, 403, 403, 403, 404],
  'POST /v1/users/{userId}/invitations': [401, 403, 403, 403, 403, 404],
  'GET /v1/roles': [401, 403, 403, 403, 403, 200],
  'GET /v1/keys': [401, 403, 403, 403, 403, 200],
  'POST /v1/keys': [401, 403, 403, 403, 403, 201],
  'DELETE /v1/keys/{id}': [401, 403, 403, 403, 403, 404],
  // These are for the server's own pages, or for guests where they are allowed. A token opens none of them.
  'POST /v1/auth/sign-in': [403, 403, 403, 403, 403, 403],
  'POST /v1/auth/invitation': [403, 403, 403, 403, 403, 403],
  'POST /v1/auth/reset': [403, 403, 403, 403, 403, 403],
  'POST /v1/auth/accept': [403, 403, 403, 403, 403, 403],
  'POST /v1/auth/oidc/start': [403, 403, 403, 403, 403, 403],
  'POST /v1/auth/oidc/finish': [403, 403, 403, 403, 403, 403],
  'POST /v1/auth/sign-out': [403, 403, 403, 403, 403, 403],
  'POST /v1/auth/guest': [403, 403, 403, 403, 403, 403],
  'GET /v1/audit': [401, 403, 403, 403, 200, 403],
  'GET /v1/audit/actions': [401, 403, 403, 403, 200, 403],
  'GET /v1/audit/changes': [401, 403, 403, 403, 200, 200],
};

/** Likewise, without `nobody`, who fails the handshake. */
const EVENTS: Record<string, string[]> = {
  'session:subscribe': ['ok', 'not_found', 'ok', 'ok', 'not_found'],
  'session:unsubscribe': ['ok', 'ok', 'ok', 'ok', 'ok'],
  'message:send': ['ok', 'not_found', 'forbidden', 'forbidden', 'not_found'],
  'approvals:subscribe': ['forbidden', 'forbidden', 'ok', 'ok', 'forbidden'],
  'sessions:subscribe': ['forbidden', 'forbidden', 'forbidden', 'ok', 'forbidden'],
  'approval:look': ['forbidden', 'not_found', 'ok', 'ok', 'not_found'],
  'approval:decide': ['forbidden', 'not_found', 'ok', 'forbidden', 'not_found'],
};

/** Fits the schema of every route. */
const ANY_BODY = {
  text: 'Hello',
  decision: 'reject',
  messageId: 'none',
  rating: 'up',
  email: 'a@b.example',
  password: 'long enough to pass',
  invitation: 'none',
  query: '',
  label: 'Test',
  threadId: 'one',
  runId: 'one',
  messages: [],
  name: 'Test',
  output: 'done',
  roles: [],
  seq: 999,
  kind: 'eval',
  version: 1,
  wantsMail: true,
};

it('the tables hold every route and every socket event', async () => {
  const { paths } = await apiAt(site.url).get('/openapi.json');
  const described = Object.entries<object>(paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect([Object.keys(ROUTES).sort(), Object.keys(EVENTS).sort()]).toEqual([
    described.sort(),
    Object.keys(socketRequestSchemas).sort(),
  ]);
});

async function statusOf(api: Api, route: string, { sessionId, card }: Awaited<ReturnType<typeof site.paused>>) {
  const [method = '', template = ''] = route.split(' ');
  const id = { sessions: sessionId, calls: card.callId }[template.split('/')[2] ?? ''] ?? card.id;
  const path = template
    .replace('{id}', id)
    .replace('{tool}', 'lookup')
    .replace(/{\w+}/, 'other')
    .replace('/scene', '/scene?seq=1');
  return (await api.request(method, path, method === 'GET' ? undefined : { ...ANY_BODY, digest: card.digest })).status;
}

it.each(Object.entries(ROUTES))('%s', async (route, expected) => {
  const statuses: number[] = [];
  let paused = await site.paused();
  for (const [name, roles] of Object.entries(CALLERS)) {
    const status = await statusOf(apiAt(site.url, roles && (await tokenFor(name, roles))), route, paused);
    statuses.push(status);
    if (status < 300 && !route.startsWith('GET')) paused = await site.paused();
  }
  expect(statuses).toEqual(expected);
});

it.each(Object.entries(EVENTS))('%s', async (event, expected) => {
  const codes: string[] = [];
  for (const [name, roles] of Object.entries(CALLERS).slice(1)) {
    const { sessionId, card } = await site.paused();
    const { ask } = await site.socket(await tokenFor(name, roles));
    const ack = await ask(event, {
      sessionId,
      text: 'Hello',
      approvalId: card.id,
      decision: 'reject',
      digest: card.digest,
    });
    codes.push(ack.ok ? 'ok' : ack.error.code);
  }
  expect(codes).toEqual(expected);
});

it.each<[string, Record<string, number>]>([
  ['metrics', { 'GET /metrics': 200 }],
  ['service', { 'POST /v1/sessions/{id}/signals': 202, 'POST /v1/calls/{callId}/result': 404 }],
])('the role `%s` has its own routes, and on every other is a stranger', async (role, own) => {
  const [paused, api] = [await site.paused(), await site.as('program', role)];
  const stranger = Object.keys(CALLERS).indexOf('stranger');
  for (const [route, statuses] of Object.entries(ROUTES))
    expect([route, await statusOf(api, route, paused)]).toEqual([route, own[route] ?? statuses[stranger]]);
});

it('a list holds only what its caller may read', async () => {
  const { sessionId } = await site.paused();
  const quiet = await (await site.as('quiet')).post('/v1/sessions');
  const listed = async (...who: [string, ...string[]]) => {
    const { items } = await (await site.as(...who)).get('/v1/sessions?limit=2');
    return [quiet.id, sessionId].filter((id) => items.some((session: { id: string }) => session.id === id));
  };
  expect([await listed('quiet'), await listed('one', 'reviewer'), await listed('two', 'operator')]).toEqual([
    [quiet.id],
    [sessionId],
    [quiet.id, sessionId],
  ]);
  expect((await (await site.as('quiet')).get('/v1/approvals')).items).toEqual([]);
  expect((await (await site.as('one', 'reviewer')).request('GET', `/v1/sessions/${quiet.id}`)).status).toBe(404);
});

describe('a token is refused', () => {
  const exp = Math.floor(Date.now() / 1000) + 3600;
  const signed = (claims: object, alg = 'HS256', secret = SECRET) =>
    new SignJWT({ ...claims }).setProtectedHeader({ alg }).sign(Buffer.from(secret));
  it.each<[string, () => Promise<string> | string]>([
    ['without an expiry', () => signed({ sub: 'a' })],
    ['without a subject', () => signed({ exp })],
    ['past its expiry', () => signed({ sub: 'a', exp: 1 })],
    ['with roles that are no list', () => signed({ sub: 'a', exp, roles: 'operator' })],
    ['with NUL in its subject', () => signed({ sub: 'a\u0000', exp })],
    ['under another secret', () => signed({ sub: 'a', exp }, 'HS256', 'another')],
    ['under another algorithm', () => signed({ sub: 'a', exp }, 'HS512')],
    ['without a signature', () => new UnsecuredJWT({ sub: 'a', exp }).encode()],
  ])('%s', async (_name, make) => {
    const token = await make();
    expect((await apiAt(site.url, token).request('GET', '/v1/me')).body).toMatchObject({
      status: 401,
      code: 'unauthenticated',
    });
    await expect(site.socket(token)).rejects.toMatchObject({ data: { code: 'unauthenticated' } });
  });
});
