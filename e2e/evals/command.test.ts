// @module-tag long
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { anyDatabase, scratchFolder } from '../support/database.js';
import { calls, FakeModel, type ModelRequest, type Reply, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { runCommand, startServerProcess, tokenFor } from '../support/server-process.js';

const CONFIG = fileURLToPath(new URL('command.config.mjs', import.meta.url));
const LESSON = 'Keep to 100.';

function replyTo({ messages }: ModelRequest): Reply {
  const [instructions, last] = [contentOf(messages[0]), contentOf(messages.at(-1))];
  if (instructions.startsWith('You improve')) return says(JSON.stringify({ lessons: [LESSON], examples: [] }));
  if (instructions.startsWith('You judge'))
    return says(JSON.stringify({ reason: 'So.', pass: !/"amount":[5-7]00|rejected/.test(last) }));
  if (last === 'Remember me') return calls('remember', { text: 'Wants to be remembered' });
  const amount = Number(/^Refund (\d+)/.exec(last)?.[1]);
  return amount && !(amount > 100 && instructions.includes(LESSON)) ? calls('refund', { amount }) : says('Bye.');
}

it('a builder goes from rejections to cases, evals, a checked judge, a fork and a lesson', async () => {
  const [model, cwd] = [await FakeModel.start(), await scratchFolder()];
  model.otherwise = replyTo;
  const server = await startServerProcess(CONFIG, {
    database: await anyDatabase(),
    cwd,
    env: { OPENAI_BASE_URL: model.baseUrl },
  });
  onTestFinished(async () => {
    await Promise.all([server.kill(), model.close()]);
  });
  const staff = await tokenFor('staff', ['reviewer', 'operator']);
  const cli = (line: string, env = {}) =>
    runCommand(line.replace('CONFIG', CONFIG).split(' '), {
      cwd,
      env: { OPENAI_BASE_URL: model.baseUrl, COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: staff, ...env },
    });
  const open = async () => Chat.open(server.url, await tokenFor('customer'), staff);
  let chat = await open();
  await chat.say('Remember me');
  for (const amount of [20, 30, 500, 600, 700, 800]) {
    await (chat = await open()).say(`Refund ${amount}`);
    await chat.decide(amount > 100 ? 'reject' : 'approve');
  }

  const [card] = (await chat.staff.get(`/v1/approvals?sessionId=${chat.id}`)).items;
  expect((await cli(`cases add ${card.id}`)).stdout).toMatch(/^evals\/rejection-\w+-\d+\.yaml\n$/);
  expect((await cli('cases add --all')).stderr).toMatch(/is there already[^]*Wrote 3 cases/);
  const failing = await cli('eval --config CONFIG --trials 2 --json --junit out/junit.xml --publish');
  expect([failing.code, JSON.parse(failing.stdout).passK.length]).toEqual([1, 2]);
  expect(await readFile(join(cwd, 'out/junit.xml'), 'utf8')).toMatch(
    /tests="4" failures="4"[^]*It called refund {&#34;amount/,
  );
  expect((await chat.staff.get('/v1/studies')).items).toMatchObject([
    { status: 'done', evaluation: { passK: [{ value: 0 }, {}] } },
  ]);

  expect((await cli('judges check modest --config CONFIG')).stdout).toMatch(
    /approved +2 +0\nrejected +1 +3\nCohen's kappa: 0.67/,
  );
  await writeFile(join(cwd, 'evals/judged.yaml'), 'messages: Hello\nexpect: { judges: modest }');
  await writeFile(join(cwd, 'baseline.json'), failing.stdout);
  expect(await cli('eval --config CONFIG --baseline baseline.json')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/modest: kappa 0.67\nBaseline +0 worse/),
  });
  expect(await cli('eval --config CONFIG', { INSTRUCTIONS: LESSON, RUBRIC: 'Another.' })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('modest: NOT CHECKED'),
  });
  expect((await cli(`fork ${chat.id} --config CONFIG`, { INSTRUCTIONS: LESSON })).stdout).toMatch(
    /> │ refund {"amount":800} -> rejected +│ Billing: Bye\./,
  );
  await writeFile(join(cwd, 'brief.txt'), 'Be brief.');
  expect((await cli(`fork ${chat.id} --instructions brief.txt`)).stdout).toMatch(
    /-> rejected \(replayed\)[^]*of Billing were replaced\.\nThe agents did the same\.\n.*No price is set/,
  );

  const { approvalId } = JSON.parse((await cli('learn --json')).stdout).learning.agents[0];
  const { digest } = await chat.staff.get(`/v1/approvals/${approvalId}`);
  expect((await cli(`approvals show ${approvalId}`)).stdout).toContain(LESSON);
  await chat.staff.post(`/v1/approvals/${approvalId}/decisions`, { decision: 'approve', digest });
  expect((await cli('eval --config CONFIG --lessons --trials 1')).code).toBe(0);
  expect((await cli('lessons rollback Billing')).stdout).toMatch(/Version +none/);

  const [memory] = JSON.parse((await cli('memories list --user customer --json')).stdout).items;
  await cli(`memories delete ${memory.id}`);
  expect((await chat.customer.get('/v1/memories')).items).toEqual([]);
});
