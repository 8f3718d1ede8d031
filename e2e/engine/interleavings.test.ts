import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Refusal } from '@app/protocol';
import type { Reply } from '../support/fake-model.js';
import { type Action, action, reply } from './interleavings/draws.js';
import { disorderIn, paymentsOf, repeatsByInnerAgents, repeatsByWorkflows } from './interleavings/promises.js';
import { runsOnTooLittle } from './interleavings/promises.js';
import { World } from './interleavings/world.js';
import { operator, useRig } from './rig.js';

const rig = useRig();

const EXPECTED_LOGS =
  /^(A tool threw|A tool was put on hold|A hold was lifted|An invitation was made|An account was changed)/;

function unlessRefused(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
}

async function play(replies: (Reply | null)[], actions: Action[]): Promise<World> {
  const [world, left] = [new World(rig), [...replies]];
  await world.start(left);
  const { chat } = world;
  for (const one of actions) {
    await world.take(one).catch(unlessRefused);
    if (one.waits) await chat.settled();
  }

  // Whatever happened, closing the cards and speaking must leave a session that answers and has nothing open.
  left.length = 0;
  await rig.engine.takeovers.release(operator, chat.id, {});
  const closeAndSpeak = async () => {
    while ((await (await chat.settled()).session()).status !== 'idle')
      await world.take({ kind: 'reject', by: 1, pick: 0, amount: 3, waits: true }).catch(unlessRefused);
    return (await (await chat.say('Still there?')).session()).status;
  };
  // A handoff that was under way at a stop or a cancel may leave a workflow active, which the message then starts.
  const { agent } = await (await chat.settled()).session();
  if ((await closeAndSpeak()) === 'waiting' && ['Gated', 'Flow'].includes(agent)) await closeAndSpeak();
  await world.change({});
  return world;
}

async function brokenPromisesOf(world: World): Promise<string[]> {
  const [events, cards] = [await world.chat.events(), await world.chat.cards()];
  expect(events.slice(-2).map(({ type }) => type)).toEqual(['message.assistant', 'run.completed']);
  expect((await rig.store.sessions.find(world.chat.id))?.workflows).toEqual([]);
  const unfinished = (await world.calls()).filter(
    ({ status, told }) => status !== 'settled' || !/outcome|nobody/.test(told),
  );
  expect([unfinished, rig.model.faults, rig.logs.filter((line) => !EXPECTED_LOGS.test(line))]).toEqual([[], [], []]);
  return [
    ...runsOnTooLittle(world, cards, events),
    ...repeatsByWorkflows(world, events),
    ...(await repeatsByInnerAgents(world, rig)),
    ...disorderIn(events),
  ];
}

it(
  'runs no call on less than it ever required, and repeats no write, however people, failures and deploys interleave',
  { timeout: 3_000_000 },
  async () => {
    let gatedPayments = 0;
    const size = { minLength: 12, maxLength: 36, size: 'max' } as const;
    const property = fc.asyncProperty(fc.array(reply, size), fc.array(action, size), async (replies, actions) => {
      const world = await play(replies, actions);
      expect(await brokenPromisesOf(world)).toEqual([]);
      gatedPayments += paymentsOf(world).filter(({ amount }) => amount > 5).length;
    });
    await fc.assert(property, {
      seed: Number(process.env.TEST_SEED ?? 1),
      numRuns: Number(process.env.TEST_RUNS ?? 25),
      endOnFailure: true,
    });
    expect(gatedPayments).toBeGreaterThan(5);
  },
);
