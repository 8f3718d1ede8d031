import { expect, it } from 'vitest';
import { all, calls, type ModelRequest, type Move, refuses, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { useRig } from './rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const memory = { working: { budget: 2000, keepTurns: 3 } };
const limits = { messagesPerMinute: 1000, maxSteps: 100 };
const long = (label: string, words = 100) => `${label} ${'word '.repeat(words)}`;
const isSummary = ({ messages }: ModelRequest) => contentOf(messages[0]).startsWith('You summarise');
const summaries = () => rig.model.requests.filter(isSummary);
const sizeOf = ({ messages }: ModelRequest) => JSON.stringify(messages).length;
const chatty: Move = (request) => says(isSummary(request) ? `Summary ${summaries().length}.` : long('Answer'));

const tooLong: Move = (_request, response) =>
  void response
    .writeHead(400, { 'content-type': 'application/json' })
    .end('{"error":{"message":"Too many tokens.","code":"context_length_exceeded"}}');

it('trims old outputs first, and needs no model for that', async () => {
  const shop = new Shop();
  shop.behaviour.lookup = ({ order }) => long(`Order ${String(order)}`, 600) + `end of ${String(order)}`;
  rig.model.will(...['A', 'B', 'C'].flatMap((order) => [looksUp(order), says('Seen.')]));
  const chat = await rig.start({ agent: shop.billing(), memory }, 'First');
  await (await chat.say('Second')).say('Third');
  expect(rig.model.lastSeen).toMatch(/First.*Order A.*was trimmed.*end of C/);
  expect(rig.model.lastSeen).not.toContain('end of A');
  expect(await chat.dataOf('memory.compacted')).toMatchObject([{ cause: 'budget', trimmed: 2 }]);
  expect(JSON.stringify(await chat.dataOf('tool.finished'))).toContain('end of A');
});

it('keeps the order of old turns that are too short to be worth a summary', async () => {
  const shop = new Shop();
  shop.behaviour.lookup = ({ order }) => (order === 'A' ? 'Short.' : long('Order', 700));
  rig.model.will(...['A', 'B', 'C', 'D'].map((order) => looksUp(order)), says('Seen.'));
  const chat = await rig.start({ agent: shop.billing(), memory }, 'The request');
  expect(await chat.dataOf('memory.compacted')).toHaveLength(1);
  expect(rig.model.lastSeen).toMatch(/The request.*Short\./);
});

it('keeps requests level, decisions and open cards in view, and makes each summary once', async () => {
  const shop = new Shop();
  const config = { agent: shop.billing(), policy: [REVIEW_REFUNDS], memory, limits };
  rig.model.will(refunds(999), says('No.'), refunds(7));
  rig.model.otherwise = chatty;
  const chat = await rig.start(config);
  await chat.decide('reject', { reason: 'Past the limit', note: 'Staff only' });
  await chat.say('Seven, then');
  for (let turn = 0; turn < 40; turn += 1) {
    if (turn % 10 === 0) await rig.deploy(config);
    await chat.say(long(`Message ${turn}`));
  }
  expect(Math.max(...rig.model.requests.map(sizeOf))).toBeLessThan(2000 * 4 * 1.1);
  expect(rig.model.lastSeen).toMatch(
    new RegExp(`You are Billing.*Summary ${summaries().length}\\..*NOT been done.*Past the limit.*Message 38`),
  );
  expect(rig.model.lastSeen).not.toMatch(/Staff only|Message 20/);
  expect(JSON.stringify(summaries().at(-1))).toContain(`Summary ${summaries().length - 1}.`);
  expect(await chat.dataOf('memory.compacted')).toHaveLength(summaries().length);
  const session = await rig.store.sessions.find(chat.id);
  expect(session && session.historyLength - session.historyStart).toBeLessThan(25);

  await chat.decide('approve');
  expect(shop.ran('refund')).toEqual([refundOf(7)]);
  expect(rig.model.lastSeen).toContain('refund ok');
});

it('in one long run keeps the request, and parts no call from its result', async () => {
  const shop = new Shop();
  shop.behaviour.lookup = () => long('Order', 60);
  rig.model.otherwise = (request) => {
    const done = shop.ran('lookup').length;
    if (isSummary(request) || done >= 60) return says('Done.');
    return all(says('Looking.'), looksUp(`A-${done}`), looksUp(`B-${done}`));
  };
  const chat = await rig.start({ agent: shop.billing(), memory, limits }, 'Check all my orders');
  expect([summaries().length > 2, await chat.failures()]).toEqual([true, []]);
  expect(rig.model.lastSeen).toContain('Check all my orders');
});

it('resumes an agent that was paused inside a tool before the compactions', async () => {
  const shop = new Shop();
  const outer = agent('Outer', { tools: [shop.billing().asTool({ toolName: 'billing' })] });
  rig.model.will(calls('billing', { input: 'Refund seven' }), refunds(7));
  rig.model.otherwise = chatty;
  const chat = await rig.start({ agent: outer, policy: [REVIEW_REFUNDS], memory, limits });
  for (let turn = 0; turn < 12; turn += 1) await chat.say(long('Message'));
  await chat.decide('approve');
  expect(
    JSON.stringify(rig.model.requests.findLast((request) => contentOf(request.messages[0]) === 'You are Billing.')),
  ).toMatch(/Refund seven.*refund ok/);
});

it("compacts and tries again when a provider's context is too small, summary included", async () => {
  rig.model.otherwise = chatty;
  const chat = await rig.start({ agent: agent('Talker'), limits });
  for (let turn = 0; turn < 20; turn += 1) await chat.say(long('Message'));
  rig.model.otherwise = (request, response) => (sizeOf(request) > 6000 ? tooLong : chatty)(request, response);
  await chat.say('And now?');
  expect([await chat.failures(), (await chat.replies()).length]).toEqual([[], 22]);
  expect((await chat.dataOf('memory.compacted'))[0]).toMatchObject({ cause: 'context_too_long' });
});

it('gives up at once when there is nothing to compact', async () => {
  rig.model.will(tooLong);
  expect(await (await rig.start({ agent: agent('Talker') })).failures()).toEqual(['model_error']);
});

it('goes on with the whole history when no summary can be made', async () => {
  rig.model.otherwise = (request, response) => (request.model === 'small' ? refuses(401) : chatty)(request, response);
  const chat = await rig.start(
    { agent: agent('Talker'), memory: { working: { ...memory.working, model: 'small' } }, limits },
    'Opening',
  );
  for (let turn = 0; turn < 9; turn += 1) await chat.say(long('Message'));
  expect([await chat.failures(), rig.model.lastSeen.includes('Opening')]).toEqual([[], true]);
  expect(rig.logs.join()).toContain('could not be summarised');
});
