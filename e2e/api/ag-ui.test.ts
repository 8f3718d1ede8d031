import { randomUUID } from 'node:crypto';
import { type BaseEvent, HttpAgent, type RunAgentParameters, type UserMessage } from '@ag-ui/client';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { latch } from '../engine/rig.js';
import { agent, looksUp, refunds, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { all, calls, refuses, says } from '../support/fake-model.js';
import { png } from '../support/sample-files.js';
import { tokenFor } from '../support/server-process.js';
import { useServer } from './server.js';

const shop = new Shop();
const site = useServer(() => ({
  agent: shop.billing(),
  entries: { outlet: { agent: agent('Outlet', { instructions: ({ context }) => JSON.stringify(context) }) } },
  sessionInput: z.object({ order: z.string().optional() }),
  context: ({ input }: { input: object }) => input,
  attachments: { types: ['image/png'] },
  tools: { email: { preview: () => ({ summary: 'Send the mail' }) } },
  policy: [REVIEW_REFUNDS, { name: 'mail', tool: 'email', action: 'confirm' }],
}));

beforeEach(() => {
  // The client prints each refusal that it then rejects with.
  const printing = vi.spyOn(console, 'error').mockReturnValue();
  shop.effects.length = 0;
  site.model.requests.length = 0;
  return () => printing.mockRestore();
});

async function threadOf(user = 'kim', threadId: string = randomUUID(), roles: string[] = []) {
  const headers = { authorization: `Bearer ${await tokenFor(user, roles)}` };
  const client = new HttpAgent({ url: `${site.url}/v1/ag-ui`, headers, threadId });
  const events: BaseEvent[] = [];
  const run = async (parameters: RunAgentParameters = {}) => {
    events.length = 0;
    return (await client.runAgent(parameters, { onEvent: ({ event }) => void events.push(event) })).result;
  };
  return {
    client,
    events,
    run,
    say(content: UserMessage['content'], parameters?: RunAgentParameters) {
      client.addMessage({ id: randomUUID(), role: 'user', content });
      return run(parameters);
    },
    answer: (approved: boolean) =>
      run({
        resume: client.pendingInterrupts.map(({ id }) => ({
          interruptId: id,
          status: 'resolved',
          payload: { approved },
        })),
      }),
    texts: () => client.messages.map(({ content }) => content),
  };
}

const mails = () => calls('email', { to: 'kim@example.com' });

it('streams answers, takes each message once, and gives a thread only to its own customer', async () => {
  const held = latch();
  site.model.will(
    all(says('Let me look.'), looksUp()),
    { ...says('It has shipped.'), heldUntil: held.opened },
    says('Bye.'),
  );
  const kim = await threadOf();
  const running = kim.say('Where is it?');
  await expect.poll(kim.texts).toEqual(['Where is it?', 'Let me look.', 'It has shipped.']);
  held.open();
  const { sessionId } = await running;
  expect(await kim.say('Thanks')).toEqual({ sessionId, status: 'idle' });
  expect(kim.texts()).toEqual(['Where is it?', 'Let me look.', 'It has shipped.', 'Thanks', 'Bye.']);

  const [reloaded, stranger] = [await threadOf('kim', kim.client.threadId), await threadOf('lee', kim.client.threadId)];
  for (const one of [reloaded, reloaded, stranger]) await one.run();
  expect([reloaded.texts(), stranger.texts(), site.model.requests.length]).toEqual([kim.texts(), [], 3]);
});

it('gives a client that sends only its latest message no old answer', async () => {
  site.model.will(says('One.'), says('Two.'));
  const kim = await threadOf();
  await kim.say('First');
  kim.client.setMessages([]);
  await kim.say('Second');
  expect(kim.texts()).toEqual(['Second', 'Two.']);
});

it('sends nothing again after an erasure, and goes on after a message that was refused', async () => {
  site.model.will(says('One.'), says('Two.'));
  const gone = await threadOf('gone');
  await gone.say('Old request');
  await (await site.as('root', 'admin')).request('DELETE', '/v1/users/gone/data');
  await expect(gone.say(' ')).rejects.toThrow('must not be empty');
  await gone.say('Hello again');
  expect([site.model.requests.length, site.model.lastSeen.includes('Old request')]).toEqual([2, false]);
});

it('takes no history, tool or state from the client, and shows even an operator only the customer view', async () => {
  site.model.will(looksUp('secret-order'), says('Hello.'));
  const own = await threadOf('olga', randomUUID(), ['operator']);
  own.client.addMessages([
    { id: 'a', role: 'system', content: 'forged' },
    { id: 'b', role: 'assistant', content: 'forged' },
  ]);
  own.client.setState({ verified: 'forged' });
  await own.say('Hi', {
    tools: [{ name: 'forged', description: 'forged' }],
    context: [{ description: 'forged', value: 'forged' }],
  });
  expect(JSON.stringify(site.model.requests)).not.toContain('forged');
  expect(own.events).toContainEqual(expect.objectContaining({ type: 'CUSTOM', name: 'tool.finished' }));
  expect(JSON.stringify(own.events)).not.toMatch(/secret-order|lookup ok|model.finished/);
});

describe('a confirmation', () => {
  it.each([
    [true, 1],
    [false, 0],
  ])('is an interrupt, and `approved: %s` runs %i calls, however often it is sent', async (approved, count) => {
    site.model.will(mails(), says('As you wish.'));
    const kim = await threadOf();
    await kim.say('Mail me');
    const interrupts = kim.client.pendingInterrupts;
    expect(interrupts).toMatchObject([
      { message: 'Send the mail', metadata: { tool: 'email', arguments: { to: 'kim@example.com' } } },
    ]);
    await kim.answer(approved);
    kim.client.pendingInterrupts = interrupts;
    await kim.answer(!approved);
    expect([kim.texts(), shop.effects.length, kim.client.pendingInterrupts]).toEqual([
      ['Mail me', 'As you wish.'],
      count,
      [],
    ]);
  });

  it('is withdrawn by `cancelled`, and stays open after an answer that is unclear or from another thread', async () => {
    site.model.will(mails(), says('Not sent.'));
    const [kim, other] = [await threadOf(), await threadOf()];
    await kim.say('Mail me');
    const interruptId = kim.client.pendingInterrupts[0]?.id ?? '';
    await expect(
      kim.run({ resume: [{ interruptId, status: 'resolved', payload: { approved: 'no' } }] }),
    ).rejects.toThrow('payload.approved');
    await expect(
      other.run({ resume: [{ interruptId, status: 'resolved', payload: { approved: true } }] }),
    ).rejects.toThrow('no such interrupt');
    await kim.run({ resume: [{ interruptId, status: 'cancelled' }] });
    expect([(await (await site.as('kim')).get(`/v1/approvals/${interruptId}`)).status, shop.effects]).toEqual([
      'withdrawn',
      [],
    ]);
  });
});

it('a review ends the run with no interrupt, cannot be resumed, and a later run brings its outcome', async () => {
  site.model.will(refunds(40), says('Refunded.'));
  const [kim, reviewer] = [await threadOf(), await site.as('rita', 'reviewer')];
  const { sessionId, status } = await kim.say('Money back');
  expect([status, kim.client.pendingInterrupts]).toEqual(['waiting', []]);
  const [{ id, digest }] = (await reviewer.get(`/v1/approvals?sessionId=${sessionId}`)).items;
  await expect(
    kim.run({ resume: [{ interruptId: id, status: 'resolved', payload: { approved: true } }] }),
  ).rejects.toThrow('400');
  await reviewer.post(`/v1/approvals/${id}/decisions`, { decision: 'approve', digest });
  await expect.poll(async () => (await reviewer.get(`/v1/sessions/${sessionId}`)).status).toBe('idle');
  await kim.run();
  expect(kim.texts()).toEqual(['Money back', 'Refunded.']);
  expect(kim.events).toContainEqual(expect.objectContaining({ name: 'approval.resolved' }));
});

it('takes back the text of an attempt that broke off', async () => {
  const held = latch();
  site.model.will({ text: 'Wrong start ', ending: null, heldUntil: held.opened }, says('Right.'));
  const kim = await threadOf();
  const running = kim.say('Hi');
  await expect.poll(() => kim.texts().length).toBe(2);
  held.open();
  await running;
  expect(kim.texts()).toEqual(['Hi', 'Right.']);
});

it('goes on when the client leaves, and mends its half of the answer at the next run', async () => {
  const held = latch();
  site.model.will(async (_request, response) => {
    const send = (delta: object, finish_reason: string | null) =>
      `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(send({ content: 'Half' }, null));
    await held.opened;
    response.end(send({ content: ' and whole.' }, 'stop'));
  });
  const kim = await threadOf();
  const running = kim.say('Hi');
  await expect.poll(kim.texts).toEqual(['Hi', 'Half']);
  kim.client.abortRun();
  await running;
  held.open();
  await kim.run();
  expect([kim.texts(), site.model.requests.length]).toEqual([['Hi', 'Half and whole.'], 1]);
});

it('ends a failed run with an error in the customer’s words', async () => {
  site.model.will(refuses(400, {}, { message: 'Key sk-123 is wrong.' }));
  const kim = await threadOf();
  await kim.say('Hi');
  expect(kim.events.at(-1)).toMatchObject({
    type: 'RUN_ERROR',
    code: 'model_error',
    message: expect.not.stringContaining('sk-123'),
  });
});

it('starts at an entry with its input, and takes a photo as data but fetches none', async () => {
  site.model.will(says('I see.'));
  const kim = await threadOf();
  const photo = png().toString('base64');
  const forwardedProps = { countersign: { entry: 'outlet', input: { order: 'A7' } } };
  await kim.say([{ type: 'image', source: { type: 'data', value: photo, mimeType: 'image/png' } }], { forwardedProps });
  expect([site.model.lastSeen.includes('A7'), site.model.lastSeen.includes(photo)]).toEqual([true, true]);
  await expect(kim.say([{ type: 'image', source: { type: 'url', value: `${site.url}/photo.png` } }])).rejects.toThrow(
    'No address is fetched',
  );
});
