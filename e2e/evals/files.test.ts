import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assertPasses, evaluate, scriptedModel } from 'countersign/testing';
import { describe, expect, it } from 'vitest';
import { caseFileOf, importTranscripts, loadCases, scoreRecordings } from '@app/evals';
import { agent, refundOf, Shop } from '../engine/shop.js';
import { scratchFolder } from '../support/database.js';
import { fileWith } from './file-with.js';

describe.each([
  ['case.YML', '# A note\nid: é\nmessages: 42\n\nexpect:\n  contains: 007\n'],
  ['case.jsonl', '\n{"id":"é","messages":["42"],"expect":{"contains":"007"}}  \n\n'],
])('%s is read the same', (name, text) => {
  it.each<[string, string | Buffer]>([
    ['as it is', text],
    ['with a byte order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['with CR', text.replaceAll('\n', '\r')],
    ['in UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('%s', async (_how, content) => {
    expect(await loadCases([await fileWith(name, content)])).toMatchObject([
      { id: 'é', messages: ['42'], expect: { contains: ['007'] } },
    ]);
  });
});

it.each<[string, string | Buffer, string]>([
  ['a.yaml', 'messages: Hi\nexpect:\n  notcalls: refund', 'a.yaml:3: expect.notcalls: is an unknown key'],
  ['a.yaml', '- messages: Hi\n- messages: Hi\n  expect:\n    maxCost: cheap', 'a.yaml:4: expect.maxCost'],
  ['a.yaml', 'messages: Hi\n---\nexpect: {}', 'a.yaml:3: needs `messages`'],
  ['a.yaml', 'messages: Hi\nexpect:\n\tagent: A', 'a.yaml:3: Tabs'],
  ['a.yaml', '- id: a\n\tmessages: Hi', 'a.yaml:2: Tabs'],
  ['a.yaml', '```yaml\nmessages: Hi\n```', 'a.yaml:1: This is a Markdown fence'],
  ['a.jsonl', '// Exported\n{"messages":"Hi"}', 'a.jsonl:1: A comment cannot start with //'],
  ['a.yaml', 'id: a\nmessages:\u00a0Hi\nexpect: {}', 'a.yaml:2: There is a no-break space'],
  ['a.yaml', 'messages: Hi\nexpect:\n  maxTokens: "2000"', 'a.yaml:3: expect.maxTokens: "2000" is text'],
  ['a.yaml', 'id: a\nmessages:', 'a.yaml:2: messages[0]: has no value'],
  [
    'a.yaml',
    'messages: Hi\nexpect:\n  contains:\n    - Total: 40',
    'a.yaml:4: expect.contains[0]: must be text. If it has a colon',
  ],
  ['a.json', '{"messages":"Hi"}\n{"messages":"Hi","standIns":[{}]}', 'a.json:2: standIns[0].tool: is missing'],
  ['a.jsonl', '{\n  "message": "Hi"\n}', 'a.jsonl:2: message: is an unknown key'],
  ['a.yaml', '# Nothing', 'a.yaml:1: there is no case'],
  ['a.jsonl', '[\n  {"messages": "Hi"},\n  {"message": "Hi"}\n]', 'a.jsonl:3: message: is an unknown key'],
  ['a.yaml', 'messages: Hi\nmessages: Ho', 'a.yaml:2: Map keys must be unique'],
  ['a.yaml', 'messages: Hi\nexpect:\n  notCalls:', 'a.yaml:3: expect.notCalls'],
  ['a.yaml', Buffer.from('id: a\nmessages: caf\xe9', 'latin1'), 'a.yaml:2: this is not UTF-8'],
  ['a.yaml', Buffer.from('messages: Hi', 'utf16le'), 'a.yaml:1: this is not UTF-8'],
  ['a.jsonl', '{"messages":"Hi"}\n\n{"messages":', 'a.jsonl:3: this line is not JSON'],
  ['a.jsonl', '{"id":1,"messages":"Hi"}\n{"id":1,"messages":"Ho"}', 'a.jsonl:2: the id "1" is also used at'],
])('mistake %# gets its file and line', async (name, content, message) => {
  await expect(loadCases([await fileWith(name, content)])).rejects.toThrow(message);
});

it.each(['a.yaml', 'a.jsonl'])('%s keeps the digits of a long number, and a cost as a number', async (name) => {
  const expected = '{"calls":[{"tool":"t","arguments":{"id":-7300000000000000123}}],"maxCost":0.10000000000000001}';
  expect(await loadCases([await fileWith(name, `{"messages":"Hi","expect":${expected}}`)])).toMatchObject([
    { expect: { calls: [{ arguments: { id: '-7300000000000000123' } }], maxCost: 0.1 } },
  ]);
});

it('a folder gives its cases at any depth, but no hidden file, and what is written reads back', async () => {
  const folder = await scratchFolder();
  await mkdir(join(folder, 'deep'));
  const one = { id: '../no: yes', messages: ['  007\n\t# "x" \u202e', 'null', 'Order #1001 \ufffd'] };
  const { name, yaml } = await caseFileOf(one);
  await Promise.all([writeFile(join(folder, 'deep', name), yaml), writeFile(join(folder, '.#lock.yaml'), '{')]);
  expect(await loadCases([folder])).toMatchObject([one]);
});

describe('a case', () => {
  const shop = new Shop();
  const config = { agent: shop.billing() };
  const refunding = (...amounts: number[]) => ({
    model: scriptedModel([
      ...amounts.map((amount) => ({ calls: [{ tool: 'refund', arguments: refundOf(amount) }] })),
      'Paid in FULL.',
    ]),
  });

  it.each<[object, string[]]>([
    [
      {
        calls: ['refund', { tool: 'refund', arguments: { amount: 1 } }],
        onlyExpected: 'refund',
        agent: 'Billing',
        contains: 'full',
        matches: '^paid',
      },
      [],
    ],
    [
      { calls: ['refund', 'refund', 'refund'], notCalls: { tool: 'refund', arguments: { amount: 2 } } },
      ['calls', 'notCalls'],
    ],
    [{ calls: 'refund', onlyExpected: 'refund' }, ['onlyExpected']],
    [
      { contains: 'sorry', excludes: 'paid', matches: '^full', failure: 'loop', maxTokens: 1 },
      ['contains', 'excludes', 'matches', 'failure', 'maxTokens'],
    ],
  ])('that expects %j has the problems %j', async (expected, checks) => {
    const { cases } = await evaluate(
      config,
      [{ messages: 'Pay', standIns: [{ tool: 'refund' }], expect: expected }],
      refunding(1, 2),
    );
    expect([cases[0]?.trials[0]?.problems.map(({ check }) => check), shop.effects]).toEqual([checks, []]);
  });

  it('is let through a quorum, and ends even if its card goes stale for ever', async () => {
    const one = { messages: 'Pay', standIns: [{ tool: 'refund', output: 'Paid' }] };
    const policy = [{ name: 'two', tool: 'refund', action: 'review', approvals: 2, roles: ['finance'] } as const];
    let number = 0;
    const restless = {
      name: 'restless',
      check: () => ({ action: 'rewrite', text: JSON.stringify(refundOf((number += 1))) }) as const,
    };
    const outcomeWith = async (more: object) =>
      (await evaluate({ ...config, policy, ...more }, [one], refunding(1))).cases[0]?.trials[0]?.lines?.[1];
    expect(await outcomeWith({})).toMatchObject({ outcome: 'ok' });
    expect(await outcomeWith({ guardrails: { toolInput: [restless] } })).toMatchObject({ outcome: 'rejected' });
  });

  it('cannot stand in for an agent', async () => {
    const outer = agent('Outer', { tools: [agent('Inner').asTool({ toolName: 'inner' })] });
    await expect(evaluate({ agent: outer }, [{ messages: 'Hi', standIns: [{ tool: 'inner' }] }])).rejects.toThrow(
      'inner is an agent',
    );
  });

  it('diverges at a call that it has no result for', async () => {
    const one = { messages: 'Pay', standIns: [{ tool: 'refund', arguments: { amount: 1 } }] };
    await expect(assertPasses(config, one, refunding(1, 2))).rejects.toThrow(
      /diverged.*\n.*no stand-in for refund.*"amount":2/,
    );
  });

  it.each([
    [{ notCalls: 'refnd' }, 'no tool "refnd"'],
    [{ judges: 'fair' }, 'no judge "fair"'],
    [{ maxCost: 1 }, 'maxCost needs the price'],
  ])('that could never fail %j is refused', async (expected, message) => {
    const withKey = { ...config, provider: { apiKey: 'unused' } };
    await expect(evaluate(withKey, [{ messages: 'Pay', expect: expected }], refunding())).rejects.toThrow(message);
  });
});

it('transcripts are imported by task, and scored by their calls or their rewards', async () => {
  const turn = (amount: number, output: string) => [
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'same', function: { name: 'refund', arguments: JSON.stringify({ amount, why: 'x' }) } }],
    },
    { role: 'tool', tool_call_id: 'same', content: output },
  ];
  const trial = (reward: number, ...turns: object[][]) =>
    JSON.stringify({
      task: 7,
      reward,
      expectedActions: [{ tool: 'refund', arguments: { amount: 5 } }],
      messages: [
        { role: 'system', content: 'Rules' },
        { role: 'user', content: [{ type: 'text', text: 'Pay a@b.example' }] },
        ...turns.flat(),
      ],
    });
  const lines = [
    trial(1, turn(5, '')),
    trial(1, turn(9, 'Error: no'), turn(5, 'ok')),
    trial(1, turn(5, 'ok'), turn(9, 'ok')),
    trial(0),
  ];
  const cases = await importTranscripts(await fileWith('log.jsonl', lines.join('\n')), {
    writes: ['refund'],
    errorPattern: /^Error/,
    redact: true,
  });
  expect(cases).toMatchObject([{ id: 'task-7', messages: ['Pay person1@example.com'] }]);
  const scored = await scoreRecordings(undefined, cases, {});
  expect(scored.cases[0]?.trials.map(({ problems }) => problems.map(({ check }) => check))).toEqual([
    [],
    [],
    ['onlyExpected'],
    ['calls'],
  ]);
  const { passK } = await scoreRecordings(undefined, cases, { byReward: true });
  expect(passK.map(({ value }) => Number(value.toFixed(3)))).toEqual([0.75, 0.5, 0.25, 0]);
});
