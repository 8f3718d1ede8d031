import { hostedMcpTool, tool } from '@openai/agents';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { EvalService } from '@app/evals';
import type { NewFork } from '@app/protocol';
import { type Chat, operator, useRig } from '../engine/rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { calls, handsTo, says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { contentOf } from '../support/model-wire.js';

const rig = useRig();

const fork = (chat: Chat, changes: NewFork) => new EvalService(rig.engine.runtime).fork(operator, chat.id, changes);
const seqsOf = async (chat: Chat, type: string) =>
  (await chat.events()).filter((event) => event.type === type).map(({ seq }) => seq);
const withoutIds = (request: unknown) =>
  JSON.stringify(request).replace(/(call|chatcmpl|msg)_\w+|(?<=id":")\w{9}(?=")/g, 'id');

async function rowCounts() {
  const { database } = rig.store;
  const tables = database.orm.entityMetadatas
    .filter(({ tableName }) => tableName !== 'dry_run_costs')
    .map(({ tablePath }) => `(SELECT count(*) FROM ${tablePath})`);
  return database.rows(`SELECT ARRAY[${tables.join()}]`);
}

it('with nothing changed, sends the model the same requests from every step, and nothing but its cost leaves it', async () => {
  const shop = new Shop();
  const receiver = await serveOnLoopback(async (_body, response) => void response.end());
  onTestFinished(() => receiver.close());
  const moves = [
    handsTo('Billing'),
    looksUp(),
    refunds(500),
    refunds(40),
    calls('remember', { text: 'Got 40' }),
    says('Paid.'),
  ];
  rig.model.will(says('Hello.'), ...moves);
  let previews = 0;
  const chat = await rig.start({
    agent: agent('Triage', { handoffs: [shop.billing()] }),
    policy: [REVIEW_REFUNDS],
    tools: {
      refund: { preview: () => ({ summary: String((previews += 1)) }), verify: () => Boolean((previews += 1)) },
    },
    memory: { longTerm: { recall: 0 } },
    webhooks: [{ url: receiver.url, secret: 'whsec_c2VjcmV0' }],
  });
  await chat.say('Refund me');
  await chat.decide('reject', { reason: 'Too much' });
  await chat.decide('approve', { arguments: refundOf(30) });
  const sent = rig.model.requests.slice(1).map(withoutIds);
  const before = [await rowCounts(), shop.effects.length, previews];

  const starts = [(await seqsOf(chat, 'message.user'))[1], ...(await seqsOf(chat, 'model.finished')).slice(1)];
  for (const [index, seq = 0] of starts.entries()) {
    const skipped = Math.max(0, index - 1);
    rig.model.requests.length = 0;
    rig.model.will(...moves.slice(skipped));
    expect(await fork(chat, { seq })).toMatchObject({ verdict: 'same', firstDifference: null, diverged: false });
    expect(rig.model.requests.map(withoutIds)).toEqual(sent.slice(skipped));
  }
  expect([await rowCounts(), shop.effects.length, previews]).toEqual(before);
});

it('takes another message, instructions and model, marks the first difference, and diverges at an unknown call', async () => {
  const shop = new Shop();
  rig.model.will(looksUp(), refunds(40), says('Paid.'), looksUp(), refunds(41));
  const chat = await rig.start({ agent: shop.billing() }, 'Refund 40');
  const [seq = 0] = await seqsOf(chat, 'tool.finished');
  const result = await fork(chat, { seq, message: 'Refund 41', instructions: 'Be brief.', model: 'other' });
  expect(result).toMatchObject({
    verdict: 'different',
    firstDifference: 2,
    diverged: true,
    instructionsOf: 'Billing',
    usage: { tokens: 110 },
  });
  expect(result.fork.at(-1)).toMatchObject({ tool: 'refund', arguments: refundOf(41), outcome: null });
  const { model, messages = [] } = rig.model.requests.at(-1) ?? {};
  expect([model, ...messages.map(contentOf)]).toEqual(['other', 'Be brief.', 'Refund 41', '', 'lookup ok']);
  expect(shop.ran('refund')).toEqual([refundOf(40)]);
});

it('changes the persisted context as the recorded tools did, inside an agent that is a tool too', async () => {
  const shop = new Shop();
  const verify = tool({
    name: 'verify',
    description: 'verify',
    parameters: z.object({}),
    execute: (_args, run) => void Object.assign(run?.context ?? {}, { verified: true }),
  });
  const refund = shop.refund({
    isEnabled: ({ runContext }: { runContext: { context: { verified: boolean } } }) => runContext.context.verified,
  });
  const inner = agent('Inner', { tools: [refund] }).asTool({ toolName: 'inner' });
  const moves = [calls('verify'), calls('inner', { input: 'Pay' }), refunds(5), says('Paid.'), says('Done.')];
  rig.model.will(...moves, ...moves);
  const chat = await rig.start({
    agent: agent('Outer', { tools: [verify, inner] }),
    context: () => ({ verified: false }),
    persistContext: ['verified'],
  });
  expect(await fork(chat, { seq: 1 })).toMatchObject({ firstDifference: null, diverged: false });
  expect(shop.ran('refund')).toHaveLength(1);
});

it('goes on in the middle of a plan', async () => {
  const steps = ['One', 'Two'].map((title) => ({ title, check: null }));
  const finishes = (step: number) => calls('finish_step', { step, result: `Did ${step}` });
  rig.model.will(
    calls('make_plan', { goal: 'Both', steps }),
    finishes(1),
    finishes(2),
    says('Done.'),
    finishes(2),
    says('Done.'),
  );
  const chat = await rig.start({ agent: agent('Planner'), agents: { Planner: { plan: true } } });
  expect(await fork(chat, { seq: (await seqsOf(chat, 'model.finished'))[2] ?? 0 })).toMatchObject({
    firstDifference: null,
  });
  expect(withoutIds(rig.model.requests[4])).toEqual(withoutIds(rig.model.requests[2]));
});

it('offers no hosted tool, which the provider would run for real', async () => {
  const hosted = hostedMcpTool({ serverLabel: 'ledger', serverUrl: rig.model.baseUrl });
  rig.model.will(says('Hello.'), says('Hello.'));
  const chat = await rig.start({ agent: agent('Clerk', { tools: [hosted] }), provider: { api: 'responses' } });
  await fork(chat, { seq: 1 });
  expect(rig.model.requests.map((request) => JSON.stringify(request).includes('ledger'))).toEqual([true, false]);
});

it('marks each result as replayed or not, and names the edit whose result a proposal got', async () => {
  const moves = [handsTo('Billing'), refunds(500), refunds(40), says('Paid.')];
  rig.model.will(...moves, ...moves);
  const chat = await rig.start({
    agent: agent('Triage', { handoffs: [new Shop().billing()] }),
    policy: [REVIEW_REFUNDS],
  });
  await chat.decide('reject');
  await chat.decide('approve', { arguments: refundOf(30) });
  const result = await fork(chat, { seq: 1 });
  expect(result.fork.slice(1, 4)).toMatchObject([
    { tool: 'transfer_to_Billing', replayed: false },
    { outcome: 'rejected', replayed: true },
    { outcome: 'ok', replayed: true, arguments: refundOf(40), editedTo: refundOf(30) },
  ]);
  expect(JSON.stringify(result.original)).not.toContain('replayed');
});

it('compares only as far as a call that the session has no result for, unless the gate now treats it otherwise', async () => {
  const shop = new Shop();
  rig.model.otherwise = ({ messages }) => (messages.at(-1)?.role === 'user' ? refunds(40) : says('No.'));
  const chat = await rig.start({ agent: shop.billing(), policy: [REVIEW_REFUNDS] });
  expect(await fork(chat, { seq: 1 })).toMatchObject({ verdict: 'same_so_far', firstDifference: null });
  await chat.decide('reject');
  await rig.deploy({ agent: shop.billing() });
  expect(await fork(chat, { seq: 1 })).toMatchObject({ verdict: 'different', firstDifference: 1, diverged: true });
});
