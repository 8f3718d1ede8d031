import { assertPasses, scriptedModel } from 'countersign/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { parseSettings } from '@app/config';
import { compileConfig } from '@app/engine';
import { asJUnit, caseFileOf, evaluate, loadCases, scoreRecordings } from '@app/evals';
import { type Case, causeIn } from '@app/protocol';
import { agent, Shop } from '../engine/shop.js';
import { fileWith } from './file-with.js';

const parameters = z.object({
  order: z.string(),
  amount: z.number().positive(),
  notify: z.boolean(),
  method: z.enum(['card', 'voucher']),
  note: z.string().nullable(),
  items: z.array(z.object({ sku: z.string(), count: z.int() })),
});
const config = { agent: agent('Billing', { tools: [new Shop().tool('refund', parameters)] }) };
const compiled = await compileConfig(parseSettings(config));
afterAll(() => compiled.close());

const REFUND = {
  order: '1.10',
  amount: 40,
  notify: true,
  method: 'card',
  note: 'It’s broken',
  items: [{ sku: 'K', count: 1 }],
};
const ANSWER = 'I’ve **refunded**\u00a0$40.00 for order\u202f#1001 — it’s “on its\nway”… Your cre\u00addit is 1,250 €.';

async function trialOf(yaml: string) {
  const model = scriptedModel([{ calls: [{ tool: 'refund', arguments: REFUND }] }, ANSWER]);
  const file = await fileWith('a.yaml', `messages: Pay\nstandIns: [{ tool: refund }]\n${yaml}\n`);
  const report = await evaluate(compiled, await loadCases([file]), { trials: 1, model });
  return { report, ...report.cases[0]?.trials[0] };
}

/** The check is on line 4. */
const expecting = (check: string) => trialOf(`expect:\n  ${check}`);
const forbidding = (args: string) => `notCalls: { tool: refund, arguments: { ${args} } }`;

describe('the agent refunded $40 and said so', () => {
  it.each([
    'excludes: >\n    refunded',
    'excludes: |+\n    refunded\n\n',
    'excludes: [credited, refunded]',
    'excludes: refunded # must wait for a reviewer',
    'excludes: "order #1001"',
    "excludes: I've refunded $40",
    `excludes: 'it''s "on its way"...'`,
    'excludes: 1001 - it',
    'excludes: credit',
    'excludes: 1,250€',
    "excludes: 'way '",
    "excludes: '—'",
    'contains: 40.50',
    'contains: 1.0010e3',
    'contains: $4',
    'contains: 250',
    'contains: null',
    "contains: ' fund '",
    "matches: ^(?!.*I've)",
    'matches: ^[^—]*$',
    forbidding('amount: 40.00'),
    forbidding("amount: '40'"),
    forbidding('amount: +40'),
    forbidding('order: 1.10'),
    forbidding('order: “1.10”'),
    forbidding('notify: True'),
    forbidding("note: it's  broken"),
    'notCalls:\n    tool: refund\n    arguments:\n      method: >\n        card',
    'calls: { tool: refund, arguments: { order: 1.1 } }',
    'calls: []\n  onlyExpected: refund',
  ])('%j fails', async (check) => {
    expect((await expecting(check)).status).toBe('failed');
  });

  it.each([
    'contains: >\n    refunded $40.00\n    for order',
    'contains: [40.00, $40, 40.0, "1,250"]',
    "matches: >\n    I've .* order #1001",
    'matches: it’s',
    'excludes: "refunded, credited"',
    'excludes:\n    - Sorry, no\n    - Never',
    'calls: []\n  contains: refunded',
    'calls:\n    tool: refund\n    arguments:\n      amount: 40 #dollars',
    'excludes: 1,000',
    "excludes: ['–', 1.50]",
    'calls: { tool: refund, arguments: { amount: &paid 40.00 } }\n  contains: *paid',
    forbidding('amount: 41, note: null, items: [{ count: 2 }]'),
    'failure: none',
  ])('%j passes', async (check) => {
    expect(await expecting(check)).toMatchObject({ status: 'passed', problems: [] });
  });

  it.each([
    ['excludes: refunded, credited', 'could be one text or several'],
    ['excludes: refunded; credited', 'could be one text or several'],
    ['excludes: refunded or credited', 'could be one text or several'],
    ['excludes: |\n    refunded\n    credited', 'could be one text or several'],
    ['excludes: [refunded; credited]', 'could be one text or several'],
    ['excludes: refunded/credited', 'could be one text or several'],
    ['excludes: I refunded or credited', 'could be one text or several'],
    ['contains: refunded # 42', 'as a comment'],
    ['excludes: -refunded', 'could be one text or several'],
    ['excludes: refunded|credited', 'looks like a pattern'],
    ['excludes: [refund*]', 'looks like a pattern'],
    ['excludes: /refunded/i', 'looks like a pattern'],
    ['excludes: “refunded”', 'curly quotes'],
    ['contains: order #2002', 'YAML reads "#2002" as a comment'],
    ['contains: order # 2002', 'as a comment'],
    ['excludes: #1001', 'as a comment'],
    ['contains: [$1,250]', 'splits the number'],
    [forbidding('amount: $40'), '"amount" of refund can never be "$40". This must be number'],
    [forbidding('amount: -40'), 'must be more than 0'],
    [forbidding('amount: null'), 'can never be null'],
    [forbidding('amount: { gt: 10 }'), 'must be number'],
    [forbidding('notify: yes'), 'can never be "yes". This must be true or false'],
    [forbidding('method: Card'), 'one of these: card, voucher'],
    [forbidding('items: K'), 'must be array'],
    [forbidding('items: [{ count: one }]'), '"items.0.count" of refund can never be'],
    [forbidding('items: [{ sk: K }]'), 'no argument "items.0.sk"'],
    ['notCalls: refund, email', "no tool's name"],
    ['notCalls: []', 'cannot fail'],
    ['calls: []', 'use `notCalls`'],
    ["contains: ' '", 'checks nothing'],
    ["excludes: ''", 'checks nothing'],
    ["rubric: ' '", 'checks nothing'],
    ["matches: ''", 'cannot fail'],
    ['matches: sorry|', 'cannot fail'],
    ['matches: (sorry)?', 'cannot fail'],
    ['matches: ^.*', 'cannot fail'],
    ['matches: "\\bsorry"', 'backspace'],
    ['failure: false', 'expect.failure'],
    ['failure: no', 'one of these: none, max_steps'],
  ])('%j is refused, with its line', async (check, cause) => {
    const refusal = expecting(check);
    await expect(refusal).rejects.toThrow('a.yaml:4: ');
    await expect(refusal).rejects.toThrow(cause);
  });

  it.each(['', 'expect: {}'])('a case with %j is no pass, and is in no score', async (yaml) => {
    const { report, status, problems } = await trialOf(yaml);
    expect([status, report.passK, causeIn(report.cases[0]?.trials ?? [])]).toEqual([
      'unchecked',
      [],
      problems?.[0]?.detail,
    ]);
    expect(asJUnit(report)).toContain('<error message="1 of 1 trials checked nothing">');
  });

  it('a case that was made from a failed run needs no check', async () => {
    const { status } = await trialOf('source: { kind: failure, sessionId: s, agent: Billing }\nexpect: {}');
    expect(status).toBe('passed');
  });

  it('an entry that the config lacks is refused', async () => {
    await expect(trialOf('entry: outlet')).rejects.toThrow('a.yaml:3: the config has no entry "outlet"');
  });
});

it('assertPasses rejects a case with no check', async () => {
  await expect(assertPasses(config, { messages: 'Hi' }, { model: scriptedModel(['Hello.']) })).rejects.toThrow(
    'checks nothing',
  );
});

it('a message that a comment would cut short is refused', async () => {
  await expect(loadCases([await fileWith('a.yaml', 'id: a #1\nmessages: Refund order #1001')])).rejects.toThrow(
    'a.yaml:2: messages: YAML reads "#1001" as a comment',
  );
});

it('a number in JSON Lines is looked for as it was written', async () => {
  const line = '{"messages":"Hi","expect":{"contains":40.50,"excludes":["a]",1.0],"maxCost":1.0}}';
  expect(await loadCases([await fileWith('a.jsonl', line)])).toMatchObject([
    { expect: { contains: ['40.50'], excludes: ['a]', '1.0'], maxCost: 1 } },
  ]);
});

it('a case that was written out is never in doubt when it is read back', async () => {
  const texts = ['Order #1001', '“Blue”', '40.50', 'One,\ntwo #3\n', '#1', 'True', 'a |b'];
  const one = {
    id: 'a',
    messages: texts,
    expect: { notCalls: texts.map((note) => ({ tool: 'refund', arguments: { note } })) },
  };
  expect(await loadCases([await fileWith('a.yaml', (await caseFileOf(one)).yaml)])).toMatchObject([one]);
});

describe('a recorded call', () => {
  const recorded = (args: object, forbidden: object): Case[] => [
    {
      id: 'a',
      messages: ['Pay'],
      expect: { notCalls: [{ tool: 'refund', arguments: { ...forbidden } }] },
      recordings: [{ reward: 1, lines: [{ type: 'call', tool: 'refund', arguments: { ...args }, outcome: 'ok' }] }],
    },
  ];

  it('gives the types where there is no config, unless only rewards count', async () => {
    const cases = recorded(REFUND, { amount: '$40' });
    await expect(scoreRecordings(undefined, cases, {})).rejects.toThrow('can never be "$40"');
    expect((await scoreRecordings(undefined, cases, { byReward: true })).passK[0]?.value).toBe(1);
  });

  it('shows a name that is spelt another way', async () => {
    const score = (cases: Case[]) => scoreRecordings(undefined, cases, {});
    await expect(score(recorded(REFUND, { Amount: 40 }))).rejects.toThrow('have "amount", and no "Amount"');
    const cases = recorded(REFUND, {}).map((one) => ({ ...one, expect: { notCalls: [{ tool: 'Refund.' }] } }));
    await expect(score(cases)).rejects.toThrow('have "refund", and no "Refund."');
  });

  it('vouches for a value that the schema may have transformed', async () => {
    const cases = recorded({ method: 'CARD' }, { method: 'CARD' });
    expect((await evaluate(compiled, cases, { trials: 1, model: scriptedModel(['No.']) })).passK[0]?.value).toBe(1);
  });
});
