import type { Config } from 'countersign';
import { expect, it } from 'vitest';
import { checkModels } from '@app/engine';
import { handsTo, hangs, says } from '../support/fake-model.js';
import { customer, person, useRig } from './rig.js';
import { agent, looksUp, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const prices = { fake: { input: 10_000, output: 100_000 } };

it.each<[string, Config['limits'], string]>([
  ['steps', { maxSteps: 3 }, 'max_steps'],
  ['tokens', { maxTokens: 160 }, 'budget'],
  ['cost', { maxCost: 2.5 }, 'budget'],
])('counts %s across pauses and restarts, and afresh for the next message', async (_name, limits, code) => {
  const config = { agent: new Shop().billing(), policy: [REVIEW_REFUNDS], limits, prices };
  rig.model.will(refunds(1), refunds(2), refunds(3), says('Still here.'));
  const chat = await rig.start(config);
  for (let pause = 0; pause < 3; pause += 1) {
    await rig.deploy(config);
    await chat.decide('approve');
  }
  expect([await chat.failures(), rig.model.requests.length, (await chat.session()).cost]).toEqual([[code], 3, 3]);
  expect((await chat.dataOf('run.failed'))[0]?.message).toContain(Object.keys(limits ?? {})[0]);
  expect((await chat.dataOf('run.failed', customer))[0]?.message).toMatch(/^The assistant/);
  expect(await (await chat.say('Hello?')).replies()).toEqual(['Still here.']);
});

it.each<Config['limits']>([{ tokensPerDay: 100 }, { costPerDay: 1.5 }])(
  'holds %o over all sessions of one user',
  async (limits) => {
    rig.model.otherwise = says('Hi.');
    await rig.start({ agent: agent('Desk'), limits, prices });
    const failuresOf = async (user = customer) => (await (await rig.chat(user)).say('Hello')).failures();
    expect([await failuresOf(), await failuresOf(), await failuresOf(person('other'))]).toEqual([[], ['budget'], []]);
  },
);

it('warns once before a repeat ends the run', async () => {
  const shop = new Shop();
  rig.model.otherwise = looksUp();
  const chat = await rig.start({ agent: shop.billing() });
  const warnings = rig.model.requests.map((request) => JSON.stringify(request).split('will end the run').length - 1);
  expect([await chat.failures(), shop.effects.length, warnings]).toEqual([['loop'], 3, [0, 0, 0, 1]]);
});

it.each([2, 5])('ends a cycle of handoffs among %i agents', async (size) => {
  const ring = Array.from({ length: size }, (_, index) => agent(`A${index}`));
  for (const [index, one] of ring.entries()) one.handoffs.push(ring[(index + 1) % size] ?? one);
  rig.model.otherwise = () => handsTo(`A${rig.model.requests.length % size}`);
  const chat = await rig.start({ agent: ring[0] ?? agent('None') });
  expect([await chat.failures(), (await chat.dataOf('handoff')).length]).toEqual([['handoff_loop'], 6]);
});

it('ends a run that works for too long', async () => {
  rig.model.will(hangs);
  const chat = await rig.start({ agent: agent('Desk'), limits: { maxActiveTime: '0.3s' } });
  expect(await chat.dataOf('run.failed')).toMatchObject([
    { code: 'budget', message: expect.stringContaining('maxActiveTime') },
  ]);
});

it('limits messages per user, but still answers a repeated clientId', async () => {
  rig.model.otherwise = says('Hi.');
  await rig.deploy({ agent: agent('Desk'), limits: { messagesPerMinute: 1 } });
  const [one, two] = [await rig.chat(), await rig.chat()];
  const send = () => rig.engine.sessions.send(customer, one.id, { text: 'Hello', clientId: 'once' });
  const receipt = await send();
  await expect(two.send('Hello')).rejects.toMatchObject({ code: 'rate_limited' });
  expect(await send()).toEqual(receipt);
});

it('refuses a limit on cost that no price would ever reach', async () => {
  await rig.deploy({ agent: agent('Desk'), limits: { maxCost: 1 } });
  await expect(rig.compiled && checkModels(rig.compiled)).rejects.toThrow(/price of "fake"/);
});
