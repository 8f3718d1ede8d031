import { handoff } from '@openai/agents';
import { removeAllTools } from '@openai/agents-core/extensions';
import { redact } from 'countersign';
import { describe, expect, it } from 'vitest';
import { agentGraphSchema, sessionQuerySchema, statisticsSchema, traceSchema } from '@app/protocol';
import { calls, handsTo, refuses, says } from '../support/fake-model.js';
import { sendEvents } from '../support/model-wire.js';
import { chatChunk } from '../support/wires/chat.js';
import { type Chat, customer, operator, person, useRig } from './rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

async function tracesOf(chat: Chat) {
  const { monitoring } = rig.engine;
  const { items } = await monitoring.runs(operator, chat.id, { limit: 10 });
  return Promise.all(
    items.map(async ({ id }) => traceSchema.parse(await monitoring.trace(operator, id, { sent: true }))),
  );
}

const modelSteps = (trace?: Awaited<ReturnType<typeof tracesOf>>[number]) =>
  trace?.steps.filter((step) => step.type === 'model') ?? [];

describe('a trace', () => {
  it('shows what each model call was sent and gave back, each verdict and each tool call', async () => {
    const triage = agent('Triage', { handoffs: [handoff(new Shop().billing(), { inputFilter: removeAllTools })] });
    const thinking = [
      chatChunk({ reasoning_content: 'Be brief.' }),
      chatChunk({ content: 'Mail a@b.example.' }, 'stop'),
    ];
    rig.model.will(handsTo('Billing'), looksUp(), (_request, response) => sendEvents(response, thinking));
    const runner = { modelSettings: { temperature: 0.3, providerData: { extra_headers: { key: 'hush' } } } };
    const [trace] = await tracesOf(await rig.start({ agent: triage, runner, guardrails: { output: [redact()] } }));

    expect(trace?.steps.filter(({ type }) => type !== 'event')).toMatchObject([
      {
        type: 'model',
        inputTokens: 50,
        sent: {
          instructions: 'You are Triage.',
          tools: [{ name: 'withdraw_request' }, { name: 'transfer_to_Billing' }],
          settings: { temperature: 0.3 },
        },
      },
      { type: 'gate', action: 'allow' },
      {
        type: 'model',
        sent: { instructions: 'You are Billing.', input: [{ content: 'Hello' }] },
        received: [{ name: 'lookup' }],
      },
      { type: 'gate', tool: 'lookup' },
      { type: 'tool', arguments: { order: 'A-1' }, outcome: 'ok', output: 'lookup ok', ms: expect.any(Number) },
      {
        type: 'model',
        reasoning: 'Be brief.',
        sent: { instructions: 'You are Billing.' },
        received: [{ content: [{ text: 'Mail a@b.example.' }] }],
      },
    ]);
    expect(modelSteps(trace).map(({ sent }) => sent?.input.length)).toEqual(
      rig.model.requests.map(({ messages }) => messages.length - 1),
    );
    expect(JSON.stringify(trace)).not.toContain('hush');
  });

  it('shows the input as a filter left it', async () => {
    rig.model.otherwise = says('Fine.');
    const callModelInputFilter = ({ modelData }: { modelData: { input: never[] } }) => ({
      input: [{ role: 'user' as const, content: 'Added.' }, ...modelData.input.slice(-1)],
    });
    const chat = await (
      await rig.start({ agent: agent('Desk'), runner: { callModelInputFilter: callModelInputFilter as never } })
    ).say('Again');
    expect(modelSteps((await tracesOf(chat))[1])[0]?.sent?.input).toMatchObject([
      { content: 'Added.' },
      { content: 'Again' },
    ]);
  });

  it('keeps with a run what its inner agent did after the run had ended', async () => {
    const manager = agent('Manager', { tools: [new Shop().billing().asTool({ toolName: 'billing' })] });
    rig.model.will(
      calls('billing', { input: 'Refund' }),
      refunds(40),
      says('Waiting.'),
      says('Inner.'),
      says('Outer.'),
    );
    const chat = await (await rig.start({ agent: manager, policy: [REVIEW_REFUNDS] })).say('Any news?');
    await chat.decide('approve');
    const traces = await tracesOf(chat);
    expect(traces.map((trace) => modelSteps(trace).map((step) => step.agent))).toEqual([
      ['Manager', 'Billing', 'Billing'],
      ['Manager'],
      ['Manager'],
    ]);
    expect(traces.map(({ steps }) => steps.filter(({ type }) => type === 'tool').length)).toEqual([2, 0, 0]);
  });
});

it('filters sessions by time, failure, metadata and text', async () => {
  rig.model.will(says('Your Parcel is 100% on its way.'), refuses(400));
  const first = await rig.start({ agent: agent('Desk') }, '我的包裹在哪里');
  const { id: second } = await rig.engine.sessions.create(customer, { metadata: { plan: 'pro:plus', seats: 3 } });
  await rig.engine.sessions.send(customer, second, { text: 'Hello' });
  const found = async (query: object, user = operator) =>
    (await rig.engine.sessions.list(user, sessionQuerySchema.parse(query))).items.map(({ id }) => id);
  await expect.poll(() => found({ failure: 'model_error' })).toEqual([second]);

  const between = (await first.session()).updatedAt;
  expect([
    await found({ to: between }),
    await found({ from: between }),
    await found({ from: '1900-01-01', to: '9999-01-01' }),
  ]).toEqual([[first.id], [second], [second, first.id]]);
  expect([
    await found({ metadata: ['plan:pro:plus', 'seats:3'] }),
    await found({ metadata: "plan:' OR true --" }),
  ]).toEqual([[second], []]);
  expect([
    await found({ text: 'parcel is 100%' }),
    await found({ text: '包裹' }),
    await found({ text: '_' }),
    await found({ text: '包裹' }, person('other')),
  ]).toEqual([[first.id], [first.id], [], []]);
});

it('counts outcomes, success, handoffs, cost, the queue and each rule’s rates', async () => {
  const shop = new Shop();
  shop.behaviour.lookup = ({ order }) => (order === 'bad' ? Promise.reject(new Error('down')) : 'found');
  rig.model.will(
    handsTo('Billing'),
    looksUp(),
    looksUp('bad'),
    refunds('many'),
    refunds(1),
    refunds(2),
    refunds(3),
    refuses(400),
    handsTo('Billing'),
    refunds(4),
  );
  const config = {
    agent: agent('Triage', { handoffs: [shop.billing()] }),
    policy: [REVIEW_REFUNDS],
    prices: { fake: { input: 20_000, output: 0 } },
  };
  const chat = await rig.start(config);
  await chat.decide('approve');
  await chat.decide('approve', { arguments: refundOf(9) });
  await chat.decide('reject');
  await (await rig.chat()).say('Hello');

  const statistics = statisticsSchema.parse(await rig.engine.monitoring.statistics(operator, {}));
  expect(statistics).toMatchObject({
    runs: { total: 2, byStatus: { failed: 1, waiting: 1 }, byFailure: { model_error: 1 } },
    usage: { modelCalls: 9, inputTokens: 450, cost: 9 },
    steps: { succeeded: 5, failed: 2 },
    tools: [
      { tool: 'lookup', calls: 2, successRate: 0.5 },
      { tool: 'refund', calls: 5, byOutcome: { ok: 2, invalid: 1, rejected: 1, open: 1 } },
    ],
    handoffs: [{ from: 'Triage', to: 'Billing', count: 2 }],
    queue: { depth: 1, oldestSeconds: expect.any(Number) },
    timeToDecision: { decided: 3, p95Seconds: expect.any(Number) },
    rules: [{ rule: 'refunds', cards: 4, decided: 3, approvalRate: 2 / 3, editRate: 1 / 3 }],
  });
  expect([statistics.series.length, statistics.series.at(-1)]).toMatchObject([
    24,
    { runs: 2, failed: 1, cost: 9, cards: 4 },
  ]);
  const before = await rig.engine.monitoring.statistics(operator, { from: '0001-01-01', to: '2020-01-01' });
  expect(before).toMatchObject({ runs: { total: 0 }, steps: { successRate: null }, rules: [], queue: { depth: 1 } });
});

it('gives the graph with its gates', async () => {
  const billing = agent('Billing', { tools: [new Shop().refund({ needsApproval: true })] });
  const policy = [
    { name: 'in', handoff: 'Billing', action: 'confirm' as const },
    { ...REVIEW_REFUNDS, when: 'args.amount > 5', approvals: 2 },
  ];
  await rig.deploy({ agent: agent('Triage', { handoffs: [billing] }), policy });
  expect(agentGraphSchema.parse(await rig.engine.monitoring.graph(operator)).agents).toMatchObject([
    { name: 'Triage', handoffs: [{ target: 'Billing', gates: [{ rule: 'in', action: 'confirm' }] }] },
    {
      name: 'Billing',
      tools: [{ name: 'refund', needsApproval: 'always', gates: [{ when: 'args.amount > 5', approvals: 2 }] }],
    },
  ]);
});

it('stores a rating of an answer, and of nothing else', async () => {
  rig.model.will(says('Hi.'));
  const chat = await rig.start({ agent: agent('Desk') });
  const rate = async (type: 'message.user' | 'message.assistant') =>
    rig.engine.sessions.rate(customer, chat.id, {
      messageId: (await chat.dataOf(type))[0]?.messageId ?? '',
      rating: 'down',
      comment: 'Curt.',
    });
  await expect(rate('message.user')).rejects.toMatchObject({ code: 'invalid' });
  await rate('message.assistant');
  expect(await chat.dataOf('message.rated', customer)).toMatchObject([{ rating: 'down', comment: 'Curt.' }]);
});
