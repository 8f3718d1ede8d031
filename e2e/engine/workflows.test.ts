import { handoff } from '@openai/agents';
import { checkpoint, StepFailed, workflow } from 'countersign';
import { describe, expect, expectTypeOf, it } from 'vitest';
import { z } from 'zod';
import { parseSettings } from '@app/config';
import { compileConfig, openWorkflows } from '@app/engine';
import { findStranded } from '@app/reporting';
import { calls, handsTo, says } from '../support/fake-model.js';
import { customer, operator, useRig } from './rig.js';
import { agent, refundOf, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

function refundFlow(shop: Shop, amount = 10, ending = 'Paid.') {
  const steps = { lookup: shop.tool('lookup', z.object({ order: z.string() })), refund: shop.refund() };
  return workflow({
    name: 'Refunds',
    steps,
    async run({ lookup, refund }, { message }) {
      await lookup({ order: message });
      await refund(refundOf(amount, message));
      return ending;
    },
  });
}

describe('a paused workflow', () => {
  it('answers a message, and goes on from its step when the card is approved', async () => {
    const shop = new Shop();
    const config = { agent: refundFlow(shop), policy: [REVIEW_REFUNDS] };
    const chat = await rig.start(config, 'A-1');
    await chat.say('Any news?');
    await rig.deploy(config);
    await chat.decide('approve');
    expect(await chat.replies()).toEqual([expect.stringContaining('still waiting'), 'Paid.']);
    expect([shop.ran('lookup'), shop.ran('refund')]).toEqual([[{ order: 'A-1' }], [refundOf(10)]]);
  });

  it('outlives a message that a guardrail blocks', async () => {
    const check = ({ text }: { text: string }) =>
      text === 'bad' ? ({ action: 'block', reason: 'No.' } as const) : ({ action: 'pass' } as const);
    const chat = await rig.start({
      agent: refundFlow(new Shop()),
      policy: [REVIEW_REFUNDS],
      guardrails: { input: [{ name: 'words', check }] },
    });
    await chat.say('bad');
    await chat.decide('approve');
    expect([await chat.failures(), await chat.replies()]).toEqual([['guardrail'], ['Paid.']]);
  });

  it('ends on a rejection, and starts afresh with the next message', async () => {
    const shop = new Shop();
    const chat = await rig.start({ agent: refundFlow(shop), policy: [REVIEW_REFUNDS] }, 'A-1');
    await chat.decide('reject');
    await chat.say('B-2');
    expect(await chat.replies()).toEqual(['Your request did not go ahead.']);
    expect([(await chat.card()).arguments, shop.ran('refund')]).toEqual([refundOf(10, 'B-2'), []]);
  });

  it('ends on a cancel', async () => {
    const chat = await rig.start({ agent: refundFlow(new Shop()), policy: [REVIEW_REFUNDS] }, 'A-1');
    await rig.engine.sessions.cancel(customer, chat.id);
    await chat.say('B-2');
    expect(await chat.dataOf('workflow.ended')).toEqual([{ workflow: 'Refunds', status: 'stopped' }]);
    expect((await chat.card()).arguments).toEqual(refundOf(10, 'B-2'));
  });

  it('ends when its last card closes during a takeover, so the next message is not lost to it', async () => {
    const chat = await rig.start({ agent: refundFlow(new Shop()), policy: [REVIEW_REFUNDS] }, 'A-1');
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await chat.decide('reject');
    await rig.engine.takeovers.release(operator, chat.id, {});
    await chat.say('B-2');
    expect([await chat.replies(), (await chat.card()).arguments]).toEqual([[], refundOf(10, 'B-2')]);
  });

  it('goes on after a takeover that held its approved step', async () => {
    const chat = await rig.start({ agent: refundFlow(new Shop()), policy: [REVIEW_REFUNDS] }, 'A-1');
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await chat.decide('approve');
    await rig.engine.takeovers.release(operator, chat.id, {});
    expect(await (await chat.settled()).replies()).toEqual(['Paid.']);
  });

  async function diagnose(flow: ReturnType<typeof workflow>) {
    const none = async () => ({ items: [], nextCursor: null });
    const records = { calls: none, sessions: none, workflows: () => openWorkflows(rig.store, { limit: 10 }) };
    const found = [];
    for await (const { level, problem } of findStranded(await compileConfig(parseSettings({ agent: flow })), records))
      found.push(`${level}: ${problem}`);
    return found;
  }

  it('that a deploy would change is caught by the doctor, and takes no further step if it is deployed', async () => {
    const shop = new Shop();
    const chat = await rig.start({ agent: refundFlow(shop), policy: [REVIEW_REFUNDS] }, 'A-1');
    const longer = workflow({
      name: 'Refunds',
      steps: { lookup: shop.tool('lookup', z.object({ order: z.string() })), refund: shop.refund() },
      async run({ lookup, refund }, { message }) {
        await lookup({ order: message });
        await refund(refundOf(10, message));
        await lookup({ order: 'again' });
      },
    });
    expect(await diagnose(refundFlow(shop))).toEqual([]);
    expect(await diagnose(longer)).toEqual([expect.stringMatching(/^warning: Its code has changed/)]);
    expect(await diagnose(refundFlow(shop, 20))).toEqual([
      expect.stringMatching(/^stranded: .*gives refund other arguments/),
    ]);

    await rig.deploy({ agent: refundFlow(shop, 20), policy: [REVIEW_REFUNDS] });
    await chat.decide('approve');
    expect([shop.ran('refund'), await chat.failures()]).toEqual([[refundOf(10)], ['internal']]);
  });
});

it('as a handoff target it gets the input, shows in the graph, and gives the session back', async () => {
  const flow = workflow({
    name: 'Echo',
    steps: { upper: ({ text }: { text: string }) => text.toUpperCase() },
    run: async ({ upper }, { message, input }) => `${await upper({ text: message })} ${String(input.order)}`,
  });
  const toFlow = handoff(flow, { inputType: z.object({ order: z.string() }), onHandoff() {} });
  rig.model.will(handsTo('Echo', { order: 'A-1' }), says('Anything else?'));
  const chat = await (await rig.start({ agent: agent('Triage', { handoffs: [toFlow] }) }, 'hi')).say('Thanks');
  expect(await chat.replies()).toEqual(['HI A-1', 'Anything else?']);
  expect((await rig.engine.monitoring.graph(operator)).agents[1]).toMatchObject({
    kind: 'workflow',
    tools: [{ name: 'upper' }],
  });
});

it('behind a gated handoff it gets the message that led there, and not one sent while the card was open', async () => {
  const shop = new Shop();
  rig.model.will(handsTo('Refunds'), says('Not yet.'));
  const policy = [{ name: 'flow', handoff: 'Refunds', action: 'review' } as const];
  const chat = await rig.start({ agent: agent('Triage', { handoffs: [refundFlow(shop)] }), policy }, 'A-1');
  await (await chat.say('Any news on B-2?')).decide('approve');
  expect(shop.ran('refund')).toEqual([refundOf(10, 'A-1')]);
});

it('when an operator releases the session to it, it runs once and leaves the session to the entry agent', async () => {
  const shop = new Shop();
  rig.model.will(says('Hello.'), says('Welcome.'));
  const chat = await rig.start({ agent: agent('Triage', { handoffs: [refundFlow(shop)] }) });
  await rig.engine.takeovers.takeOver(operator, chat.id);
  await rig.engine.takeovers.release(operator, chat.id, { agent: 'Refunds' });
  await (await chat.say('A-1')).say('Thanks');
  expect(shop.ran('refund')).toEqual([refundOf(10, 'A-1')]);
});

it('a code step gives its value as JSON, whatever the SDK would make of it for a model', async () => {
  const values = [[], [{ type: 'text', text: 'a' }], { type: 'text', text: 'a' }, '', '[1]', 0, false, null];
  const flow = workflow({
    name: 'Values',
    steps: { give: ({ index }: { index: number }) => values[index], now: () => ({ at: new Date(0) }) },
    async run({ give, now }) {
      const { at } = await now();
      expectTypeOf(at).toEqualTypeOf<string>();
      return [at, ...(await Promise.all(values.map((_value, index) => give({ index }))))];
    },
  });
  expect(await (await rig.start({ agent: flow })).replies()).toEqual([JSON.stringify([new Date(0), ...values])]);
});

it('as a tool it pauses at a checkpoint, and answers its caller', async () => {
  const flow = workflow({
    name: 'Quote',
    steps: { price: checkpoint(z.object({ price: z.number() })) },
    run: async ({ price }) => price({ price: 5 }),
  });
  rig.model.will(calls('quote', { input: 'One' }), says('Five.'));
  const chat = await rig.start({ agent: agent('Sales', { tools: [flow.asTool({ toolName: 'quote' })] }) });
  await chat.decide('approve');
  expect(rig.model.lastSeen).toContain(JSON.stringify('{"approved":true,"value":{"price":5}}'));
});

it('a code step that throws goes to a person, and their word is its result', async () => {
  const flow = workflow({
    name: 'Pay',
    steps: {
      pay: (): string => {
        throw new Error('Connection lost');
      },
    },
    run: async ({ pay }) => `Receipt ${await pay()}`,
  });
  const chat = await rig.start({ agent: flow, tools: { pay: { effect: 'write' } } });
  await chat.decide('mark_done', { result: 'R-7' });
  expect(await chat.replies()).toEqual(['Receipt R-7']);
});

it('a step that fails can be caught, and the same write is not made twice at once', async () => {
  const shop = new Shop();
  const flow = workflow({
    name: 'Twice',
    steps: { refund: shop.refund() },
    async run({ refund }) {
      const [first, second] = [refund(refundOf(1)), refund(refundOf(1))];
      await first;
      return second.catch((error) => error instanceof StepFailed && error.outcome);
    },
  });
  expect([await (await rig.start({ agent: flow })).replies(), shop.ran('refund').length]).toEqual([['duplicate'], 1]);
});

it.each<[string, (step: (input: { at: number }) => Promise<null>) => unknown, RegExp]>([
  ['is not pure', (step) => step({ at: Math.random() }), /changed, or is not pure/],
  ['awaits a timer', () => new Promise((resolve) => setTimeout(resolve, 60_000).unref()), /not one of its steps/],
  ['forgets to await', (step) => void step({ at: 1 }), /without awaiting step/],
  ['throws', () => Promise.reject(new Error('Oops')), /It threw: Oops/],
])('a workflow that %s fails its run, and says why', async (_name, run, cause) => {
  const flow = workflow({
    name: 'Odd',
    steps: { step: (_input: { at: number }) => null },
    run: ({ step }) => run(step),
  });
  const chat = await rig.start({ agent: flow });
  expect(await chat.dataOf('run.failed')).toEqual([{ code: 'internal', message: expect.stringMatching(cause) }]);
  expect((await rig.store.sessions.find(chat.id))?.workflows).toEqual([]);
});

it('gets the message behind its handoff, even if that was summarised while the card was open', async () => {
  const flow = workflow({ name: 'Echo', steps: {}, run: (_steps, { message }) => message });
  rig.model.will(handsTo('Echo'));
  rig.model.otherwise = says('Waiting.');
  const chat = await rig.start(
    {
      agent: agent('Triage', { handoffs: [flow] }),
      policy: [{ name: 'gated', handoff: 'Echo', action: 'review' }],
      memory: { working: { budget: 1000, keepTurns: 1 } },
    },
    'The request',
  );
  for (let turn = 0; turn < 4; turn += 1) await chat.say('chatter '.repeat(200));
  expect(rig.model.lastSeen).not.toContain('The request');
  await chat.decide('approve');
  expect((await chat.replies()).at(-1)).toBe('The request');
});
