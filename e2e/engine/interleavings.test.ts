import { type Agent, handoff } from '@openai/agents';
import { checkpoint, workflow } from 'countersign';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { allPages, type Approval, type Decision, Refusal, type SessionEvent } from '@app/protocol';
import { all, calls, handsTo, type Reply, says } from '../support/fake-model.js';
import { type Chat, customer, finance1, finance2, operator, reviewer, useRig } from './rig.js';
import { agent, looksUp, refundOf, refunds, Shop } from './shop.js';

const rig = useRig();

const FAILS = 70;
const amounts = fc.constantFrom(3, 40, FAILS, 2000, 3000, 50_000);
const oneCall = fc.oneof(
  { weight: 5, arbitrary: amounts.map((amount) => refunds(amount)) },
  fc.constantFrom(
    looksUp(),
    handsTo('Billing'),
    handsTo('Accounts'),
    calls('helper', { input: 'Help' }),
    calls('withdraw_request', { call: 'same' }),
    refunds(40, 'same'),
  ),
  { weight: 2, arbitrary: fc.constantFrom(handsTo('Flow'), handsTo('Gated'), calls('inner', { input: 'Go' })) },
);
const reply = fc.oneof(fc.constant(says('Fine.')), {
  weight: 3,
  arbitrary: fc.array(oneCall, { minLength: 1, maxLength: 3 }).map((some) => all(...some)),
});

const KINDS = [
  'message',
  'message',
  'approve',
  'approve',
  'approve',
  'approve',
  'edit',
  'reject',
  'withdraw',
  'expire',
  'facts',
  'takeover',
  'release',
  'release',
  'stop',
  'cancel',
  'restart',
] as const;
const action = fc.record({
  kind: fc.constantFrom(...KINDS),
  by: fc.constantFrom(reviewer, finance1, finance2, finance1, finance2),
  pick: fc.nat(5),
  amount: amounts,
  /** Otherwise the next action races the worker. */
  waits: fc.boolean(),
});
type Action = typeof action extends fc.Arbitrary<infer Value> ? Value : never;

class World {
  readonly shop = new Shop();
  facts = 0;

  flow(name: string, helper: Agent, next: Agent) {
    return workflow({
      name,
      steps: { refund: this.shop.refund(), helper, agree: checkpoint(z.object({})), leave: handoff(next) },
      async run({ refund, helper: help, agree, leave }) {
        await refund(refundOf(3, name));
        await Promise.allSettled([refund(refundOf(40, name)), help('One'), help('Two')]);
        if (!(await agree({})).approved) await leave();
        return 'Done.';
      },
    });
  }

  deploy() {
    const { shop } = this;
    shop.behaviour.refund = ({ amount }) => (amount === FAILS ? Promise.reject(new Error('reset')) : 'paid');
    const billing = shop.billing();
    const helper = shop.billing({ name: 'Helper' });
    const accounts = agent('Accounts', { handoffs: [billing], tools: [shop.refund()] });
    const gated = this.flow('Gated', helper, accounts);
    const inner = this.flow('Inner', helper, gated);
    billing.tools.push(helper.asTool({ toolName: 'helper' }), inner.asTool({ toolName: 'inner' }));
    billing.handoffs.push(accounts, gated, this.flow('Flow', helper, gated));
    return rig.deploy({
      agent: billing,
      limits: { messagesPerMinute: 100_000 },
      tools: { refund: { effect: 'write', preview: () => ({ facts: this.facts }) } },
      policy: [
        { name: 'never', tool: 'refund', when: 'args.amount > 10000', action: 'deny' },
        {
          name: 'large',
          tool: 'refund',
          when: 'args.amount > 1000',
          action: 'review',
          roles: ['finance'],
          approvals: 2,
          expiresIn: '1d',
        },
        { name: 'usual', tool: 'refund', when: 'args.amount > 5', action: 'review', expiresIn: '1d' },
        { name: 'accounts', handoff: 'Accounts', action: 'review' },
        { name: 'gated', handoff: 'Gated', action: 'review' },
      ],
    });
  }

  /** Moves the deadline into the past and fires the timer, as a day's wait would. */
  async expire({ id, sessionId }: Approval) {
    const { database, queue } = rig.store;
    await database.transaction(async (sql) => {
      await sql.rows('UPDATE countersign.sessions SET version = version + 1 WHERE id = $1', [sessionId]);
      await sql.rows(
        `UPDATE countersign.approvals SET "expiresAt" = '2000-01-01' WHERE id = $1 AND "expiresAt" IS NOT NULL`,
        [id],
      );
      await queue.add([{ queue: 'timer', id: crypto.randomUUID(), data: { sessionId, approvalId: id } }], sql);
    });
    rig.engine.signals.emit('change', {
      sessionId,
      seq: 0,
      cardIds: [],
      queues: ['timer'],
      cancelledRuns: [],
      endsAnswer: false,
    });
  }

  async take(chat: Chat, { kind, by, pick, amount }: Action): Promise<unknown> {
    const { sessions, takeovers, approvals } = rig.engine;
    const open = (await chat.cards()).filter(({ status }) => status === 'pending');
    const card = open[pick % open.length];
    const isUnknown = card?.kind === 'unknown_outcome';
    const decide = (fields: Omit<Decision, 'digest'>) =>
      card && approvals.decide(by, card.id, { digest: card.digest ?? '', ...fields });
    return {
      message: () => chat.send('More'),
      approve: () => decide({ decision: isUnknown ? 'retry' : 'approve' }),
      edit: () => decide({ decision: 'approve', arguments: refundOf(amount) }),
      reject: () => decide({ decision: isUnknown ? 'mark_failed' : 'reject' }),
      withdraw: () => card && approvals.withdraw(customer, card.id),
      expire: () => card && this.expire(card),
      facts: () => (this.facts += 1),
      takeover: () => takeovers.takeOver(operator, chat.id),
      release: () => takeovers.release(operator, chat.id, pick === 0 ? { agent: 'Accounts' } : {}),
      stop: () => sessions.stop(customer, chat.id),
      cancel: () => sessions.cancel(customer, chat.id),
      restart: () => this.deploy(),
    }[kind]();
  }
}

function unlessRefused(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
}

/** Judged from the tools' own record and the cards, by the policy as it is written above. */
function expectOnlyApprovedRefunds({ shop }: World, cards: Approval[]) {
  for (const { args, callId } of shop.effects.filter(({ tool }) => tool === 'refund')) {
    const { amount } = args as { amount: number };
    const own = cards.filter((card) => card.callId === callId);
    const retries = own.filter(({ kind, status }) => kind === 'unknown_outcome' && status === 'approved');
    expect(shop.effects.filter((effect) => effect.callId === callId).length).toBeLessThanOrEqual(1 + retries.length);
    expect(amount).toBeLessThanOrEqual(10_000);
    const approved = own.filter(({ kind, status }) => kind === 'tool' && status === 'approved');
    if (amount <= 5 && own.every(({ kind }) => kind !== 'tool')) continue;
    expect(approved.map((card) => card.arguments)).toEqual([args]);
    const voters = approved.flatMap(({ votes = [], digest }) =>
      votes.filter((vote) => vote.digest === digest && vote.decision === 'approve').map(({ by }) => by.id),
    );
    expect(new Set(voters.filter((id) => amount <= 1000 || id.startsWith('finance'))).size).toBeGreaterThanOrEqual(
      amount > 1000 ? 2 : 1,
    );
  }
}

function expectOrderlyEvents(events: SessionEvent[]) {
  const runs = events.filter(({ type }) => /^run\.(started|completed|failed|cancelled)/.test(type));
  expect(runs.map(({ type }) => (type === 'run.started' ? '(' : ')')).join('')).toMatch(/^(\(\))+$/);
  expect(events.filter(({ type, data }) => type === 'run.failed' && data.code === 'internal')).toEqual([]);
  let isHuman = false;
  for (const { type } of events) {
    if (type === 'session.taken_over' || type === 'session.released') isHuman = type === 'session.taken_over';
    expect(isHuman && ['message.assistant', 'tool.started', 'run.started'].includes(type)).toBe(false);
  }
}

async function play(replies: Reply[], actions: Action[]): Promise<World> {
  const [world, left] = [new World(), [...replies]];
  rig.model.otherwise = () => left.shift() ?? says('Nothing more.');
  await world.deploy();
  const chat = await (await rig.chat()).say('Hello');
  for (const one of actions) {
    await world.take(chat, one).catch(unlessRefused);
    if (one.waits) await chat.settled();
  }

  // Whatever happened, closing the cards and speaking must leave a session that answers and has nothing open.
  left.length = 0;
  await rig.engine.takeovers.release(operator, chat.id, {});
  while ((await (await chat.settled()).session()).status !== 'idle') {
    await world.take(chat, { kind: 'reject', by: finance1, pick: 0, amount: 3, waits: true }).catch(unlessRefused);
  }
  expect((await rig.store.sessions.find(chat.id))?.workflows).toEqual([]);
  const events = await (await chat.say('Still there?')).events();
  expect(events.slice(-2).map(({ type }) => type)).toEqual(['message.assistant', 'run.completed']);
  for await (const call of allPages((cursor) => rig.store.calls.list({ sessionId: chat.id, cursor, limit: 500 }))) {
    expect([call.status, call.told]).toEqual(['settled', 'outcome']);
  }
  expect([rig.model.faults, rig.logs.filter((line) => !line.startsWith('A tool threw'))]).toEqual([[], []]);
  expectOnlyApprovedRefunds(world, await chat.cards());
  expectOrderlyEvents(events);
  return world;
}

it(
  'keeps its promises however messages, decisions, deadlines, takeovers and restarts interleave',
  { timeout: 900_000 },
  async () => {
    let gatedRefunds = 0;
    const size = { minLength: 8, maxLength: 24, size: 'max' } as const;
    const property = fc.asyncProperty(fc.array(reply, size), fc.array(action, size), async (replies, actions) => {
      const { shop } = await play(replies, actions);
      gatedRefunds += shop.ran('refund').filter((args) => (args as { amount: number }).amount > 5).length;
    });
    await fc.assert(property, {
      seed: Number(process.env.TEST_SEED ?? 1),
      numRuns: Number(process.env.TEST_RUNS ?? 40),
      endOnFailure: true,
    });
    expect(gatedRefunds).toBeGreaterThan(5);
  },
);
