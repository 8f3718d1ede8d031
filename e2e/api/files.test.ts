import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { HEIC, png } from '../support/sample-files.js';
import { tokenFor } from '../support/server-process.js';
import { useServer } from './server.js';

const site = useServer(() => ({ attachments: { types: ['image/png'], maxSize: '100kb', maxPerUser: '250kb' } }));

async function uploader(user: string, sessionId?: string) {
  const id = sessionId ?? (await (await site.as(user)).post('/v1/sessions')).id;
  const headers = { authorization: `Bearer ${await tokenFor(user)}`, 'content-type': 'image/png' };
  const url = `${site.url}/v1/sessions/${id}/files`;
  return {
    send: async (bytes: Buffer, name = 'photo.png') => {
      const reply = await fetch(`${url}?name=${encodeURIComponent(name)}`, {
        method: 'POST',
        headers,
        body: new Uint8Array(bytes),
      });
      return { status: reply.status, body: await reply.json() };
    },
    /** Never ends its body. */
    begin: (bytes: Buffer, more = {}) => {
      const sending = request(url, { method: 'POST', headers: { ...headers, ...more } });
      sending.on('error', () => undefined).write(bytes);
      return sending;
    },
  };
}

it('a file comes back as it was sent, as a download, to whoever may read its session', async () => {
  const { sessionId } = await site.paused();
  const { body: file } = await (await uploader('owner', sessionId)).send(png(), '"reçu";\r\n領収書.html');
  const get = async (id: string, ...roles: string[]) =>
    fetch(`${site.url}/v1/files/${file.id}`, { headers: { authorization: `Bearer ${await tokenFor(id, roles)}` } });
  const replies = [
    await get('owner'),
    await get('r', 'reviewer'),
    await get('o', 'operator'),
    await get('stranger'),
    await get('s', 'service'),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 404, 404]);
  expect(Buffer.from((await replies[0]?.arrayBuffer()) ?? new ArrayBuffer(0))).toEqual(png());
  expect(Object.fromEntries(replies[0]?.headers ?? [])).toMatchObject({
    'content-type': 'image/png',
    'content-disposition': expect.stringMatching(/^attachment;.*%E9%A0%98/),
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });
});

it.each([
  ['a phone’s HEIC', HEIC, 'This file is image/heic. The types that are taken: image/png.'],
  ['a page that calls itself a picture', Buffer.from('<html><script>1</script></html>'), 'of no known type'],
  ['an empty file', Buffer.alloc(0), 'empty'],
])('%s is refused, with the cause', async (_name, bytes, detail) => {
  expect(await (await uploader('picky')).send(bytes)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining(detail) },
  });
});

it.each([
  ['says that it is too large', 0, png(), { 'content-length': 50_000_000 }, 'too_large'],
  ['grows too large', 0, png(110_000), {}, 'too_large'],
  ['passes the customer’s limit', 2, png(60_000), {}, 'rate_limited'],
])('an upload that %s is refused before it ends', async (name, earlier, bytes, headers, code) => {
  const { send, begin } = await uploader(name);
  for (let index = 0; index < earlier; index += 1) await send(png(100_000, index));
  const sending = begin(bytes, headers);
  const [reply] = (await once(sending, 'response')) as [IncomingMessage];
  expect(await json(reply)).toMatchObject({ code });
  sending.destroy();
});

it('an upload whose reply was lost can be repeated at the limit, and no other of its size', async () => {
  const { send } = await uploader('forgetful');
  const statuses = [];
  for (const filler of [1, 2, 2, 3]) statuses.push((await send(png(100_000, filler))).status);
  expect(statuses).toEqual([201, 201, 201, 429]);
});

it('an upload that is cut off uses up nothing', async () => {
  const { send, begin } = await uploader('unlucky');
  const sending = begin(png(100_000));
  expect((await send(png(100_000, 1))).status).toBe(201);
  sending.destroy();
  await expect.poll(async () => (await send(png(100_000, 2))).status).toBe(201);
});
