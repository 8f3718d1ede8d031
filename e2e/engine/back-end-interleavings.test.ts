import fc from 'fast-check';
import { expect, it } from 'vitest';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { disorderIn } from './interleavings/promises.js';
import { backEnd, customer, operator, useRig } from './rig.js';
import { agent, looksUp, refunds, Shop } from './shop.js';

const rig = useRig();

const oneCall = fc.constantFrom(
  refunds(1),
  refunds(2),
  refunds(3),
  looksUp(),
  handsTo('Billing'),
  calls('helper', { input: 'Help' }),
);
const reply = fc.oneof(fc.constant(says('Fine.')), {
  weight: 3,
  arbitrary: fc.array(oneCall, { minLength: 1, maxLength: 3 }).map((some) => all(...some)),
});
const action = fc.record({
  kind: fc.constantFrom(
    'message',
    'signal',
    'signal',
    'result',
    'result',
    'result',
    'stop',
    'cancel',
    'takeover',
    'release',
    'release',
    'restart',
  ),
  pick: fc.nat(3),
  /** Otherwise the next action races the worker. */
  waits: fc.boolean(),
});

it(
  'loses no signal and no result, and starts no deferred call twice, however they interleave with people and deploys',
  { timeout: 3_000_000 },
  async () => {
    let taken = 0;
    const size = { minLength: 8, maxLength: 20 };
    const property = fc.asyncProperty(fc.array(reply, size), fc.array(action, size), async (replies, actions) => {
      const [shop, left] = [new Shop(), [...replies]];
      const helper = agent('Helper', { tools: [shop.refund()] }).asTool({ toolName: 'helper' });
      const desk = agent('Desk', { tools: [...shop.billing().tools, helper], handoffs: [shop.billing()] });
      const config = {
        agent: desk,
        limits: { messagesPerMinute: 100_000 },
        tools: { refund: { deferred: { expiresIn: '1h' as const } } },
      };
      rig.model.otherwise = () => left.shift() ?? says('Nothing more.');
      const chat = await rig.start(config);
      const [signals, results] = [[] as string[], [] as string[]];
      const started = () => shop.effects.filter(({ tool }) => tool === 'refund').map(({ callId = '' }) => callId);
      const unanswered = () => started().filter((id) => !results.includes(id));
      const complete = async (id?: string) =>
        id && results.push((await rig.engine.backEnd.complete(backEnd, id, { output: `Receipt ${id}` })).callId);

      for (const [index, { kind, pick, waits }] of actions.entries()) {
        const { sessions, takeovers } = rig.engine;
        const acts = {
          message: () => chat.send('More'),
          signal: () =>
            rig.engine.backEnd.signal(backEnd, chat.id, { name: `<${index}>` }).then(() => signals.push(`<${index}>`)),
          result: () => complete(unanswered()[pick % unanswered().length]),
          stop: () => sessions.stop(customer, chat.id),
          cancel: () => sessions.cancel(customer, chat.id),
          takeover: () => takeovers.takeOver(operator, chat.id),
          release: () => takeovers.release(operator, chat.id, {}),
          restart: () => rig.deploy(config),
        };
        await acts[kind]();
        if (waits) await chat.settled();
      }
      left.length = 0;
      await rig.engine.takeovers.release(operator, chat.id, {});
      while ((await chat.settled()) && unanswered().length > 0) await complete(unanswered()[0]);
      await chat.say('Still there?');

      const finished = (await chat.dataOf('tool.finished')).filter(({ tool }) => tool === 'refund');
      expect(finished.map(({ output }) => String(output)).toSorted()).toEqual(
        started()
          .map((id) => `Receipt ${id}`)
          .toSorted(),
      );
      expect(rig.model.lastSeen.match(/<\d+>/g) ?? []).toEqual(signals);
      expect([(await chat.session()).status, disorderIn(await chat.events()), rig.model.faults, rig.logs]).toEqual([
        'idle',
        [],
        [],
        [],
      ]);
      taken += results.length;
    });
    await fc.assert(property, {
      seed: Number(process.env.TEST_SEED ?? 1),
      numRuns: Number(process.env.TEST_RUNS ?? 8),
      endOnFailure: true,
    });
    expect(taken).toBeGreaterThan(5);
  },
);
