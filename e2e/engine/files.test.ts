import type { Config } from 'countersign';
import { describe, expect, it, vi } from 'vitest';
import { refuses, says } from '../support/fake-model.js';
import { PDF, png, uploadOf } from '../support/sample-files.js';
import { type Chat, customer, person, useRig } from './rig.js';
import { ROUTES } from './routes.js';
import { agent, looksUp, Shop } from './shop.js';

const rig = useRig();
const PHOTO = png();
const attachments = { types: ['image/png', 'application/pdf'] };
const encoded = (bytes: Buffer) => bytes.toString('base64');

async function open(config: Partial<Config> = {}) {
  await rig.deploy({ agent: new Shop().billing(), attachments, ...config });
  return rig.chat();
}

const upload = (chat: Chat, bytes: Buffer, name?: string) =>
  rig.engine.files.upload(chat.user, chat.id, uploadOf(bytes, name));

async function send(chat: Chat, text: string, ...contents: Buffer[]) {
  const fileIds = [];
  for (const bytes of contents) fileIds.push((await upload(chat, bytes, bytes === PDF ? 'receipt.pdf' : undefined)).id);
  await rig.engine.sessions.send(chat.user, chat.id, { text, fileIds });
  await chat.settled();
  return fileIds;
}

const countFiles = async () => (await rig.store.database.rows('SELECT id FROM countersign.files')).length;

describe('a model', () => {
  it.each([
    ['chat', [{ type: 'image_url' }, { type: 'file', file: { filename: 'receipt.pdf' } }]],
    ['responses', [{ type: 'input_image' }, { type: 'input_file', filename: 'receipt.pdf' }]],
  ] as const)('gets a photo and a document with no text, on the %s API', async (api, parts) => {
    rig.model.will(says('I see.'));
    await send(await open({ provider: { api } }), '', PHOTO, PDF);
    expect(JSON.parse(rig.model.lastSeen).at(-1).content).toMatchObject(parts);
    expect(rig.model.lastSeen).toContain(`data:image/png;base64,${encoded(PHOTO)}`);
    expect(rig.model.lastSeen).toContain(`data:application/pdf;base64,${encoded(PDF)}`);
  });

  it.each(['Anthropic’s client', 'Google’s client'] as const)('gets them through %s', async (route) => {
    rig.model.will(says('I see.'), says('Bye.'));
    const chat = await open({ agent: agent('Desk', ROUTES[route](rig.model.baseUrl)) });
    await send(chat, 'Look', PHOTO, PDF);
    await chat.say('Thanks');
    expect([PHOTO, PDF].map((bytes) => rig.model.lastSeen.includes(`"data":"${encoded(bytes)}"`))).toEqual([
      true,
      true,
    ]);
  });

  it('has the bytes read once for a run of many steps, and they are in no other table', async () => {
    const photo = png(30_000, 7);
    rig.model.will(looksUp('A'), looksUp('B'), says('Done.'));
    const chat = await open();
    const read = vi.spyOn(rig.store.files, 'read');
    await send(chat, 'Look', photo);
    expect([rig.model.requests.length, read.mock.calls.length]).toEqual([3, 1]);
    read.mockRestore();
    for (const table of ['sessions', 'history', 'events', 'messages', 'exchanges'])
      expect(JSON.stringify(await rig.store.database.rows(`SELECT * FROM countersign.${table}`))).not.toContain(
        encoded(photo).slice(0, 60),
      );
  });

  it.each([
    ['a 400 in any words', refuses(400, {}, { message: 'unknown variant, expected text' })],
    ['a 500 from llama.cpp', refuses(500, {}, { message: 'image input is not supported - hint: provide the mmproj' })],
    ['OpenRouter’s 404', refuses(404, {}, { message: 'No endpoints found that support image input' })],
  ])('that refuses a photo with %s answers without it, and is not sent it again', async (_name, refusal) => {
    rig.model.will(refusal, says('I cannot see it.'), says('Thanks.'));
    const chat = await open();
    const [id] = await send(chat, 'Look', PHOTO);
    await rig.deploy({ agent: new Shop().billing(), attachments });
    await chat.say('It is a crack');
    expect(await chat.replies()).toEqual(['I cannot see it.', 'Thanks.']);
    const [, second, third] = rig.model.requests.map(({ messages }) => messages);
    expect(second?.at(-1)?.content).toMatch(/^Look\n\n.*could not be given to you/);
    expect(third?.slice(0, second?.length)).toEqual(second);
    expect(await chat.dataOf('model.finished')).toMatchObject([{ unreadFiles: [id] }, { unreadFiles: [id] }]);
  });

  it('that refuses a document keeps the photo, and another model gets both', async () => {
    rig.model.will(refuses(400), says('One.'), says('Two.'));
    const chat = await open();
    await send(chat, 'Look', PHOTO, PDF);
    expect([PHOTO, PDF].map((bytes) => rig.model.lastSeen.includes(encoded(bytes)))).toEqual([true, false]);
    await rig.deploy({ agent: new Shop().billing(), attachments, provider: { model: 'abler' } });
    await chat.say('And now?');
    expect(rig.model.lastSeen).toContain(encoded(PDF));
  });

  it('is not kept from a photo by a refusal that had another cause', async () => {
    rig.model.will(refuses(400), refuses(400), says('I see it.'));
    const chat = await open();
    await send(chat, 'Look', PHOTO);
    await chat.say('Again');
    expect([await chat.failures(), rig.model.lastSeen.includes(encoded(PHOTO))]).toEqual([['model_error'], true]);
  });

  it('gets a photo again after one refusal that only seemed to be about it, or once it is attached again', async () => {
    rig.model.will(refuses(400), says('One.'), says('Two.'), refuses(404), says('Three.'), says('Four.'));
    const chat = await open();
    await send(chat, 'Look', PHOTO);
    await send(chat, 'Look again', PHOTO);
    await (await chat.say('And?')).say('And now?');
    expect((await chat.dataOf('model.finished')).map(({ unreadFiles }) => unreadFiles?.length ?? 0)).toEqual([
      1, 0, 1, 0,
    ]);
  });

  it('goes without a document that alone overflows its context', async () => {
    const tooLong = refuses(400, {}, { message: 'prompt is too long' });
    rig.model.otherwise = (request, response) =>
      JSON.stringify(request).includes(encoded(PDF)) && typeof tooLong === 'function'
        ? tooLong(request, response)
        : says('Too long for me.');
    const chat = await open();
    await send(chat, 'Read this', PDF);
    await chat.say('Hello?');
    expect([await chat.failures(), (await chat.replies()).length]).toEqual([[], 2]);
  });

  it('gets only the newest files when all would pass 20 MB', async () => {
    rig.model.will(says('Fine.'));
    const chat = await open({ attachments: { ...attachments, maxSize: '11mb' } });
    const [older] = await send(chat, 'Look', png(11_000_000, 1), png(11_000_000, 2));
    expect(await chat.dataOf('model.finished')).toMatchObject([{ unreadFiles: [older] }]);
  });

  it('never sees the file of a message that a guardrail stopped', async () => {
    const guard = {
      name: 'rude',
      check: ({ text }: { text: string }) =>
        text === 'Rude' ? { action: 'block' as const, reason: 'No.' } : { action: 'pass' as const },
    };
    rig.model.will(says('Hello.'));
    const chat = await open({ guardrails: { input: [guard] } });
    await send(chat, 'Rude', PHOTO);
    await chat.say('Sorry');
    expect([await chat.failures(), rig.model.lastSeen.includes('image')]).toEqual([['guardrail'], false]);
  });
});

describe('an upload', () => {
  it('that is repeated is stored once, under a name that is safe to show', async () => {
    const chat = await open();
    const name = 'C:\\fakepath\\re\u202eçu\n.png';
    const [first, second] = [await upload(chat, PHOTO, name), await upload(chat, PHOTO, name)];
    expect([first.name, second.id, await countFiles()]).toEqual(['reçu.png', first.id, 1]);
  });

  it('counts against one limit for the customer, over sessions and side by side', async () => {
    const chat = await open({ attachments: { ...attachments, maxSize: 1000, maxPerUser: 2500 } });
    const chats = [chat, await rig.chat(), await rig.chat(), await rig.chat()];
    const endings = await Promise.allSettled(chats.map((one) => upload(one, png(1000))));
    const refusals = endings.flatMap((ending) => (ending.status === 'rejected' ? [ending.reason.code] : []));
    expect([refusals, await countFiles()]).toEqual([['rate_limited', 'rate_limited'], 2]);
    await expect(upload(await rig.chat(person('other')), png(1000))).resolves.toMatchObject({ size: 1000 });
  });

  it('past the limit for a message sends nothing', async () => {
    const chat = await open({ attachments: { ...attachments, maxPerMessage: 1 } });
    await expect(send(chat, 'Look', PHOTO, PDF)).rejects.toMatchObject({
      code: 'too_large',
      message: expect.stringContaining('at most 1'),
    });
    expect(await chat.events()).toEqual([]);
  });

  it('is refused where attachments are off', async () => {
    await rig.deploy({ agent: agent('Desk') });
    await expect(upload(await rig.chat(), PHOTO)).rejects.toThrow('takes no files');
  });

  it('that is never sent goes after a day, and one that was sent goes with its customer', async () => {
    rig.model.will(says('I see.'));
    const chat = await open();
    await send(chat, 'Look', PHOTO);
    const { id } = await upload(chat, PDF);
    await rig.store.database.rows(`UPDATE countersign.files SET "expiresAt" = "expiresAt" - interval '25 hours'`);
    await rig.deploy({ agent: new Shop().billing(), attachments });
    await expect.poll(countFiles).toBe(1);
    await expect(rig.engine.sessions.send(customer, chat.id, { text: '', fileIds: [id] })).rejects.toThrow(
      'within a day',
    );
    await rig.engine.erasure.eraseUser(person('admin', 'admin'), customer.id, {});
    expect(await countFiles()).toBe(0);
  });
});
