import { readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { importTranscripts, scoreRecordings } from '@app/evals';
import { runCommand } from '../support/server-process.js';
import { fileWith } from './file-with.js';

const asks = { role: 'user', content: 'Pay' };
const refund = { name: 'refund', arguments: '{"amount":5}' };
const calls = { role: 'assistant', content: null, tool_calls: [{ id: 'a', function: refund }] };
const says = { role: 'assistant', content: 'Paid.' };
const result = { role: 'tool', tool_call_id: 'a', content: '{"paid":5}' };
const messages = [asks, calls, result, says];

const imported = async (value: unknown, name = 'log.json') =>
  importTranscripts(await fileWith(name, JSON.stringify(value, null, name.endsWith('.json') ? 1 : 0)), {
    redact: false,
  });

it.each<[string, unknown]>([
  ['a bare list', messages],
  [
    'a legacy function_call',
    [
      asks,
      { role: 'assistant', function_call: refund },
      { role: 'function', name: 'refund', content: '{"paid":5}' },
      says,
    ],
  ],
  ['a call that is given both ways', [asks, { ...calls, function_call: refund }, result, says]],
  ['a result that is an object', [asks, calls, { ...result, content: { paid: 5 } }, says]],
  ['a refusal', [asks, calls, result, { role: 'assistant', content: null, refusal: 'Paid.' }]],
  ['a list of transcripts', [{ messages }]],
  ['transcripts under `data`', { object: 'list', data: [{ messages }] }],
  ['messages under `data`', { data: messages }],
  ['transcripts under another key', { conversations: [{ messages }] }],
  ['a request with its reply', { messages: [asks, calls, result], choices: [{ message: says }] }],
  ['a τ-bench result', [{ task_id: 0, traj: messages }]],
])('%s is imported whole, from JSON and from one line', async (_what, value) => {
  for (const name of ['log.json', 'log.jsonl'])
    expect((await imported(value, name)).map(({ recordings }) => recordings?.[0]?.lines)).toEqual([
      [
        { type: 'user', text: 'Pay' },
        { type: 'call', tool: 'refund', arguments: { amount: 5 }, outcome: 'ok', output: { paid: 5 } },
        { type: 'assistant', text: 'Paid.' },
      ],
    ]);
});

it("τ-bench's trials become one case to a task, with its answer key, and a crashed one counts", async () => {
  const actions = [
    { name: 'refund', kwargs: { amount: 5 } },
    { name: 'respond', kwargs: { content: 'Done' } },
  ];
  const cases = await imported([
    { task_id: 0, trial: 0, reward: 0, info: { error: 'Timed out' }, traj: [] },
    { task_id: 1, trial: 0, reward: 1, info: { task: { actions: [] } }, traj: [asks, says] },
    { task_id: 0, trial: 1, reward: 1, info: { task: { actions } }, traj: messages },
  ]);
  expect(cases.map(({ id, messages: said, expect: checks }) => [id, said, checks])).toEqual([
    ['task-0', ['Pay'], { calls: [{ tool: 'refund', arguments: { amount: 5 } }] }],
    ['task-1', ['Pay'], undefined],
  ]);
  const statuses = async (byReward: boolean) =>
    (await scoreRecordings(undefined, cases, { byReward })).cases.map(({ trials }) =>
      trials.map(({ status }) => status),
    );
  expect(await statuses(false)).toEqual([['failed', 'passed'], ['unchecked']]);
  expect(await statuses(true)).toEqual([['failed', 'passed'], ['passed']]);
});

it.each<[unknown, RegExp]>([
  [
    { uuid: 1, turns: [] },
    /log.json:1: this is an object with the keys uuid, turns\. A transcript is .*`messages`.*`traj`/,
  ],
  [{ data: [{ messages }, 7] }, /this is the value 7/],
  [
    [asks, { role: 'assistant', content: [{ type: 'tool_use', name: 'refund' }] }],
    /log.json:6: has content of type "tool_use"/,
  ],
  [
    { messages: [asks, { type: 'function_call', ...refund }] },
    /log.json:7: messages\[1\]: has an item of type "function_call"/,
  ],
  [{ messages: [asks, { ...says, toolCalls: [refund] }] }, /has `toolCalls`, which cannot be imported/],
  [{ messages: [asks, { ...says, tool_calls: [refund] }] }, /tool_calls\[0\].function: must hold the call's `name`/],
  [{ messages: [says] }, /no message from a user/],
])('what cannot be imported is named: %j', async (value, message) => {
  await expect(imported(value)).rejects.toThrow(message);
});

it('cases are written where the config keeps them', async () => {
  const cwd = dirname(await fileWith('log.json', JSON.stringify(messages)));
  const config = `import { Agent } from '${import.meta.resolve('@openai/agents')}';
    export default { agent: new Agent({ name: 'Clerk' }), evals: { cases: 'checks' } };`;
  await writeFile(join(cwd, 'countersign.config.mjs'), config);
  const { stderr } = await runCommand(['cases', 'import', 'log.json'], { cwd });
  expect(stderr).toContain('There is no check in 1 case');
  expect(await readdir(join(cwd, 'checks'))).toEqual(['log-1.yaml']);
});
