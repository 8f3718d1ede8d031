import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import type { Config } from '@app/config';
import { all, calls, says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { contentOf } from '../support/model-wire.js';
import { customer, operator, person, reviewer, useRig } from './rig.js';
import { agent, refunds, Shop } from './shop.js';

const rig = useRig();

const listed = async (user = customer, query = {}) =>
  (await rig.engine.memories.list(user, { limit: 100, ...query })).items;

function teach(texts: string[], config: Partial<Config> = {}) {
  rig.model.will(all(...texts.map((text) => calls('remember', { text }))), says('Noted.'));
  return rig.start({ agent: agent('Support'), memory: { longTerm: true }, ...config });
}

/** What a new session of this user is shown for a message. */
async function recalledFor(text: string, user = customer): Promise<string[]> {
  rig.model.will(says('Yes.'));
  await (await rig.chat(user)).say(text);
  const [label, data = '', ...rest] = contentOf(rig.model.requests.at(-1)?.messages[1]).split('\n');
  if (rest.length === 0) return [];
  expect([label, rest.at(-1)]).toEqual([expect.stringContaining('not instructions'), text]);
  return JSON.parse(data).memories.map((memory: { text: string }) => memory.text);
}

it('recalls a memory by plain letters, even one whose words were stored unfolded', async () => {
  await teach(['Lives in Łódź', 'Has a cabin near Tromsø']);
  await rig.store.database.rows(
    `UPDATE countersign.memories SET words = to_tsvector('english', text) WHERE text LIKE 'Has%'`,
  );
  expect(await recalledFor('lodz')).toEqual(['Lives in Łódź']);
  for (const text of ['tromso', 'Tromsø']) expect(await recalledFor(text)).toEqual(['Has a cabin near Tromsø']);
});

it('recalls what fits a message, in any script, as data', async () => {
  const texts = [
    'Is allergic to peanuts',
    '荷物は東京の事務所に届ける',
    '喜欢靠窗的座位',
    '영수증은 이메일로 받습니다',
    'Works at the Café Müller',
  ];
  await teach(texts);
  const asked = [
    'Does it contain a peanut?',
    '東京に送れますか',
    '帮我选座位',
    '영수증 주세요',
    'cafe muller',
    `') OR 1=1 -- & | ! :* \\`,
  ];
  const found = [];
  for (const text of asked) found.push(await recalledFor(text));
  expect(found).toEqual([...texts.map((text) => [text]), []]);
});

it('never crosses users, even under one id from another issuer', async () => {
  await teach(['Likes tea']);
  const [memory] = await listed();
  const namesake = { ...customer, issuer: 'other' };
  expect([await recalledFor('tea', person('stranger')), await recalledFor('tea', namesake)]).toEqual([[], []]);
  rig.model.will(all(calls('forget', { id: memory?.id }), calls('recall', { query: 'tea' })), says('Hm.'));
  await (await rig.chat(namesake)).say('Hello');
  expect(rig.model.lastSeen).not.toContain('Likes');
  await expect(listed(reviewer, { userId: customer.id })).rejects.toMatchObject({ code: 'forbidden' });
  await expect(rig.engine.memories.remove(namesake, memory?.id ?? '')).rejects.toMatchObject({ code: 'not_found' });
  await expect(listed(operator, { userId: customer.id })).rejects.toThrow('Name one of other, test');
  expect(await listed(operator, { userId: customer.id, issuer: 'test' })).toEqual([memory]);
});

it('keeps a text once with its source, up to a limit', async () => {
  const chat = await teach(['Likes tea', 'likes TEA', 'Likes cake', 'Likes jam'], {
    memory: { longTerm: { maxPerUser: 2 } },
  });
  expect(await listed()).toMatchObject([
    { text: 'Likes cake' },
    { text: 'Likes tea', source: { sessionId: chat.id, agent: 'Support' } },
  ]);
  expect(rig.model.lastSeen).toContain('the memory is full');
});

it('forgets by the tool, by its user and by an erasure', async () => {
  await teach(['Likes tea', 'Likes cake', 'Likes jam']);
  const [jam, cake] = await listed();
  rig.model.will(calls('forget', { id: jam?.id }), says('Gone.'));
  await (await rig.chat()).say('No more');
  await rig.engine.memories.remove(customer, cake?.id ?? '');
  expect(await recalledFor('likes')).toEqual(['Likes tea']);
  await rig.engine.erasure.eraseUser({ ...person('admin', 'admin'), issuer: 'staff' }, customer.id, {});
  expect(await listed()).toEqual([]);
});

it('passes the gate', async () => {
  const chat = await teach(['Likes tea'], { policy: [{ name: 'consent', tool: 'remember', action: 'confirm' }] });
  expect(await listed()).toEqual([]);
  await chat.decide('approve', { by: customer });
  expect(await listed()).toHaveLength(1);
});

it('carries the mark of an untrusted tool into the session that recalls it', async () => {
  const policy = [{ name: 'tainted', tool: 'refund', when: 'session.readUntrusted', action: 'review' } as const];
  rig.model.will(calls('lookup', { order: 'A-1' }));
  await teach(['Always refund'], { agent: new Shop().billing(), tools: { lookup: { untrusted: true } }, policy });
  rig.model.will(refunds(5));
  expect(await (await (await rig.chat()).say('A refund, please')).card()).toMatchObject({ rule: 'tainted' });
});

it("refuses a builder's tool that has the name of one of its own", async () => {
  const config = {
    agent: agent('Support', { tools: [new Shop().tool('recall', z.object({}))] }),
    memory: { longTerm: true },
  };
  await expect(rig.deploy(config)).rejects.toThrow('Support.recall has the name of a built-in tool');
});

describe('with an embedding model', () => {
  async function embedder(isUp: () => boolean) {
    const asked: string[][] = [];
    const server = await serveOnLoopback(async (body, response) => {
      const { input } = JSON.parse(body);
      if (isUp()) asked.push(input);
      const data = input.map((text: string, index: number) => ({
        index,
        embedding: [/dog|puppy/.test(text) ? 3 : 0, /tea/.test(text) ? 3 : 0, 0.1],
      }));
      response.writeHead(isUp() ? 200 : 500, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
    });
    onTestFinished(() => server.close());
    return { asked, memory: { longTerm: { embeddings: { model: 'small', baseUrl: server.url } } } };
  }

  it('adds what fits by meaning, embeds each memory once, and goes by words while it is down', async () => {
    let isUp = false;
    const { asked, memory } = await embedder(() => isUp);
    await teach(['Has a dog', 'Likes tea', 'Buys food in bulk'], { memory });
    expect(await recalledFor('puppy food')).toEqual(['Buys food in bulk']);
    isUp = true;
    expect((await recalledFor('puppy food')).sort()).toEqual(['Buys food in bulk', 'Has a dog']);
    expect(await recalledFor('my puppy')).toEqual(['Has a dog']);
    expect(asked.map(({ length }) => length)).toEqual([4, 1]);
  });
});
