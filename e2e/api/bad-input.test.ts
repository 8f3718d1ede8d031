import { CompactSign } from 'jose';
import { expect, it } from 'vitest';
import { SECRET, tokenFor } from '../support/server-process.js';
import { useServer } from './server.js';

const site = useServer();
const LONG = '7300000000000000123';
const nested = (depth: number) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;

it.each<[string, string, string | undefined, string, string?]>([
  ['POST', '/v1/sessions/:session/messages', '{"text":" \\n"}', 'invalid', 'text'],
  ['POST', '/v1/sessions/:session/messages', '{"text":"a","clientId":7}', 'invalid', 'clientId'],
  ['POST', '/v1/sessions/:session/messages', JSON.stringify({ text: 'a'.repeat(32_001) }), 'too_large', 'text'],
  ['POST', '/v1/sessions/:session/messages', JSON.stringify({ text: 'a'.repeat(1_100_000) }), 'too_large'],
  ['POST', '/v1/sessions/:session/messages', '{"text":', 'invalid'],
  ['POST', '/v1/sessions/:session/messages', '[]', 'invalid'],
  ['POST', '/v1/sessions', `{"metadata":${nested(20_000)}}`, 'invalid', 'metadata'],
  ['POST', '/v1/sessions', JSON.stringify({ metadata: { a: 'a'.repeat(20_000) } }), 'too_large', 'metadata'],
  ['POST', '/v1/approvals/:card/decisions', '{"decision":"maybe","digest":"d"}', 'invalid', 'decision'],
  ['POST', '/v1/approvals/:card/decisions', '{"decision":"retry","digest":"d"}', 'invalid', 'decision'],
  ['POST', '/v1/approvals/:card/decisions', '{"decision":"respond","digest":"d"}', 'invalid', 'result'],
  [
    'POST',
    '/v1/approvals/:card/decisions',
    '{"decision":"reject","digest":"d","arguments":{}}',
    'invalid',
    'arguments',
  ],
  [
    'POST',
    '/v1/approvals/:card/decisions',
    `{"decision":"respond","digest":"d","result":${nested(20_000)}}`,
    'invalid',
    'result',
  ],
  [
    'POST',
    '/v1/approvals/:card/decisions',
    `{"decision":"approve","digest":"d","arguments":{"amount":${LONG}}}`,
    'invalid',
    'arguments.amount',
  ],
  ['POST', '/v1/approvals/:card/decisions', '{"decision":"respond","digest":"d","result":1e400}', 'invalid', 'result'],
  ['GET', '/v1/sessions?status=asleep', undefined, 'invalid', 'status'],
  ['GET', '/v1/sessions?userId=%00', undefined, 'invalid', 'userId'],
  ['GET', "/v1/sessions?cursor=';--", undefined, 'invalid', 'cursor'],
  ['GET', '/v1/approvals?limit=0', undefined, 'invalid', 'limit'],
  ['GET', '/v1/sessions/:session/events?after=1e99', undefined, 'invalid', 'after'],
  ['GET', '/v1/audit?from=yesterday', undefined, 'invalid', 'from'],
  ['GET', '/v1/audit?from=0000-01-01', undefined, 'invalid', 'from'],
  ['GET', '/v1/sessions/%00', undefined, 'not_found'],
  ['GET', '/v1/approvals/%E0%A4%A', undefined, 'not_found'],
  ['DELETE', '/v1/holds/%00', undefined, 'not_found'],
  ['GET', '/v1/nothing', undefined, 'not_found'],
])('%s %s is refused with a problem (%#)', async (method, template, body, code, field) => {
  const { sessionId, card } = await site.paused();
  const token = await tokenFor(template.includes('messages') ? 'owner' : 'staff', ['reviewer', 'operator']);
  const route = template.replace(':session', sessionId).replace(':card', card.id);
  const response = await fetch(site.url + route, { method, body, headers: { authorization: `Bearer ${token}` } });
  expect(response.headers.get('content-type')).toContain('application/problem+json');
  expect(await response.json()).toMatchObject({ code, status: response.status, ...(field && { field }) });
});

it('a socket answers every malformed event, and stays open', async () => {
  const { ask, socket } = await site.socket(await tokenFor('owner'));
  const acks = [
    await ask('session:subscribe', { sessionId: 'x', after: -1 }),
    await ask('message:send', 7),
    await ask('constructor'),
    await socket.emitWithAck('message:send'),
  ];
  expect(acks.map(({ error }) => [error.code, error.field])).toEqual([
    ['invalid', 'after'],
    ['invalid', undefined],
    ['invalid', undefined],
    ['invalid', 'sessionId'],
  ]);
});

it('a socket refuses a decision with a number that would be rounded', async () => {
  const { card } = await site.paused();
  const { socket } = await site.socket(await tokenFor('staff', ['reviewer']));
  const decision = `{"approvalId":"${card.id}","decision":"respond","digest":"${card.digest}","result":{"id":${LONG}}}`;
  // As a client in a language with long integers would write it.
  const answered = new Promise((resolve) => socket.io.engine.once('message', resolve));
  socket.io.engine.send(`27["approval:decide",${decision}]`);
  expect(await answered).toContain(`"invalid","message":"result.id: the number ${LONG} cannot be held`);
});

it('a long number in metadata or a claim keeps its digits, and one that nothing reads is no mistake', async () => {
  const claims = Buffer.from(`{"sub":"long","exp":9999999999,"account":${LONG}}`);
  const token = await new CompactSign(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(SECRET));
  const headers = { authorization: `Bearer ${token}` };
  const body = `{"metadata":{"ticket":${LONG},"price":12.50},"trace":1e400}`;
  const created = await fetch(`${site.url}/v1/sessions`, { method: 'POST', body, headers });
  expect(await created.json()).toMatchObject({ metadata: { ticket: LONG, price: 12.5 } });
  expect(await (await fetch(`${site.url}/v1/me`, { headers })).json()).toMatchObject({ claims: { account: LONG } });
});

it('NUL and lone surrogates from a user are stored as U+FFFD, and the session goes on', async () => {
  const [dirty, clean] = ['a\u0000b\udc00', 'a\ufffdb\ufffd'];
  const owner = await site.as('owner');
  const { id } = await owner.post('/v1/sessions', { metadata: { [dirty]: dirty } });
  await owner.post(`/v1/sessions/${id}/messages`, { text: dirty, clientId: dirty });
  await expect
    .poll(() => owner.get(`/v1/sessions/${id}`))
    .toMatchObject({ status: 'idle', metadata: { [clean]: clean } });
  expect((await owner.get(`/v1/sessions/${id}/events`)).items).toMatchObject([
    { data: { text: clean } },
    {},
    { data: { text: 'Fine.' } },
    {},
  ]);
});

it('pages walk a list once through', async () => {
  const user = await site.as('pager');
  const made: string[] = [];
  for (let count = 0; count < 5; count += 1) made.unshift((await user.post('/v1/sessions')).id);
  const walked: string[] = [];
  for (let query: string | undefined = ''; query !== undefined;) {
    const { items, nextCursor } = await user.get(`/v1/sessions?limit=2${query}`);
    walked.push(...items.map(({ id }: { id: string }) => id));
    query = nextCursor ? `&cursor=${nextCursor}` : undefined;
  }
  expect(walked).toEqual(made);
});
