import { type Agent, handoff, type Model, tool } from '@openai/agents';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import type { Config } from '@app/config';
import { blame } from '@app/engine';
import type { EventType } from '@app/protocol';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { latch, useRig } from './rig.js';
import { agent, looksUp, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

/** The test runner has the process's handlers, so this does what `serve` does when a timer throws. */
const throwInTimer = (thrown: unknown = new Error('Astray')) =>
  new Promise<ReturnType<typeof blame>>((resolve) => setTimeout(() => resolve(blame(thrown))));

function neverEnds(): Promise<never> {
  void throwInTimer();
  return new Promise(() => {});
}

describe('an error that nothing can catch', () => {
  it.each([{ effect: 'write' } as const, {}])(
    'makes a running write (%o) unknown, aborts its signal, and keeps its late result',
    async (settings) => {
      const aborted = latch<unknown>();
      const pay = tool({
        name: 'pay',
        description: 'pay',
        parameters: z.object({}),
        async execute(_args, _run, details) {
          details?.signal?.addEventListener('abort', () => aborted.open(throwInTimer()));
          void throwInTimer();
          await aborted.opened;
          return 'Paid after all';
        },
      });
      rig.model.will(calls('pay'));
      const chat = await rig.start({ agent: agent('Billing', { tools: [pay] }), tools: { pay: settings } });
      const card = await chat.card();
      expect(card).toMatchObject({ kind: 'unknown_outcome', why: 'The tool threw an error: Astray.' });
      expect(await aborted.opened).toEqual({ source: 'The tool', sessionId: chat.id, callId: card.callId });
      await expect.poll(async () => (await chat.card()).evidence?.output).toBe('Paid after all');
    },
  );

  it('fails the read that caused it, and not the write beside it', async () => {
    const [shop, blamed] = [new Shop(), latch<unknown>()];
    shop.behaviour.lookup = () => new Promise(() => void throwInTimer().then(blamed.open));
    shop.behaviour.refund = () => blamed.opened.then(() => 'Refunded');
    rig.model.will(all(looksUp(), refunds(40)), says('Done.'));
    const tools = { lookup: { effect: 'read' }, refund: { effect: 'write' } } as const;
    const chat = await rig.start({ agent: shop.billing(), tools });
    expect([await chat.outcomes(), shop.ran('lookup').length]).toEqual([['error', 'ok'], 1]);
  });

  const model = { getStreamedResponse: () => ({ [Symbol.asyncIterator]: () => ({ next: neverEnds }) }) };
  it.each<[string, Partial<Config>, EventType, string]>([
    ['`context`', { context: neverEnds }, 'run.failed', 'Astray'],
    ['instructions', { agent: agent('Billing', { instructions: neverEnds }) }, 'run.failed', 'Astray'],
    ['a model', { agent: agent('Billing', { model: model as unknown as Model }) }, 'run.failed', 'Astray'],
    ['a guardrail', { guardrails: { input: [{ name: 'odd', check: neverEnds }] } }, 'run.failed', 'It failed: Astray'],
    ['a preview', { tools: { refund: { preview: neverEnds } } }, 'call.gated', 'The preview failed: Astray'],
    [
      'a condition',
      { policy: [{ name: 'odd', tool: 'refund', when: neverEnds, action: 'allow' }] },
      'call.gated',
      'Astray',
    ],
  ])('ends %s as a throw would', async (_name, config, type, cause) => {
    rig.model.will(refunds(40));
    const chat = await rig.start({ agent: new Shop().billing(), provider: { giveUpAfter: '1s' }, ...config });
    expect(JSON.stringify(await chat.dataOf(type))).toContain(cause);
  });

  it('changes nothing once its hook, filter or tool has ended, and is still put down to that', async () => {
    const [shop, ended] = [new Shop(), latch()];
    const culprits: Promise<ReturnType<typeof blame>>[] = [];
    const leave = <Value>(value?: Value) => {
      culprits.push(ended.opened.then(() => throwInTimer()));
      return value as Value;
    };
    shop.behaviour.refund = () => leave('Refunded');
    const billing = shop.billing();
    const triage = agent('Triage', { handoffs: [handoff(billing, { inputFilter: leave })] });
    triage.on('agent_handoff', leave);
    for (const hook of ['agent_start', 'agent_tool_start', 'agent_tool_end', 'agent_end'] as const)
      billing.on(hook, () => leave());
    rig.model.will(handsTo('Billing'), refunds(40), says('Done.'));
    const chat = await rig.start({ agent: triage });
    ended.open();
    const sources = ['agent_handoff', 'The handoff filter', 'agent_start', 'agent_tool_start', 'The tool'];
    expect(await Promise.all(culprits)).toMatchObject(
      [...sources, 'agent_tool_end', 'agent_end'].map((source) => ({ source, sessionId: chat.id })),
    );
    expect([await chat.outcomes(), await chat.replies()]).toEqual([['ok', 'ok'], ['Done.']]);
  });
});

it.each<[string, unknown, string]>([
  ['an object with no prototype', Object.create(null), 'a value that cannot be shown as text'],
  ['an object with a message', { message: 'No stock', key: 'hush' }, 'No stock'],
])('fails a run whose `context` throws %s', async (_name, thrown, message) => {
  const chat = await rig.start({ agent: agent('Billing'), context: () => Promise.reject(thrown) });
  expect(await chat.dataOf('run.failed')).toEqual([{ code: 'internal', message }]);
});

describe('an `agent_tool_start` hook that throws', () => {
  function throwOnce(owner: Agent, name = 'refund'): Agent {
    let hasThrown = false;
    owner.on('agent_tool_start', (_run, started) => {
      if (hasThrown || started.name !== name) return;
      hasThrown = true;
      throw new Error('Hook');
    });
    return owner;
  }
  const tools = { refund: { effect: 'write' } } as const;

  it('fails the run, records the write as not run, and lets the one beside it finish', async () => {
    const shop = new Shop();
    rig.model.will(all(calls('email', { to: 'a' }), refunds(40)));
    const chat = await rig.start({ agent: throwOnce(shop.billing()), tools });
    expect([await chat.failures(), await chat.outcomes(), await chat.cards(), shop.ran('refund')]).toEqual([
      ['internal'],
      ['ok', 'cancelled'],
      [],
      [],
    ]);
  });

  it('sends an approved write back to a reviewer, as one that has not started', async () => {
    const shop = new Shop();
    rig.model.will(refunds(40), says('Done.'));
    const chat = await rig.start({ agent: throwOnce(shop.billing()), tools, policy: [REVIEW_REFUNDS] });
    await chat.decide('approve');
    expect(await chat.cards()).toMatchObject([
      { status: 'stale' },
      { kind: 'tool', status: 'pending', why: 'It was approved, but could not start: Hook' },
    ]);
    await chat.decide('approve');
    expect([shop.ran('refund').length, await chat.replies()]).toEqual([1, ['Done.']]);
  });

  it('keeps an agent that is used as a tool from starting', async () => {
    const inner = agent('Inner').asTool({ toolName: 'inner', toolDescription: 'inner' });
    rig.model.will(calls('inner', { input: 'Go' }));
    const chat = await rig.start({ agent: throwOnce(agent('Outer', { tools: [inner] }), 'inner') });
    expect([await chat.failures(), rig.model.requests.length]).toEqual([['internal'], 1]);
  });
});
