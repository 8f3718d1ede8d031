import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { embeddedDatabase, scratchFolder } from '../support/database.js';
import { calls, FakeModel, says } from '../support/fake-model.js';
import { Command, runCommand, tokenFor } from '../support/server-process.js';

const APP = 'e2e/nest/commonjs-app.cjs';
let model: FakeModel;
let app: Command;
let env: NodeJS.ProcessEnv;
let chat: Chat;

beforeAll(async () => {
  model = await FakeModel.start();
  env = { OPENAI_BASE_URL: model.baseUrl, SHOP_DATA: (await embeddedDatabase()).directory };
  app = new Command([], { bin: APP, env });
  chat = await Chat.open(
    `${await app.ready()}/assistant`,
    await tokenFor('customer'),
    await tokenFor('staff', ['reviewer']),
  );
  model.will(calls('ask_clerk', { input: 'Refund $40.' }), calls('refund', { amount: 40 }));
  await chat.say('Refund me.');
});
afterAll(async () => {
  await app.kill();
  await model.close();
});

it("gates an inner agent's call and refuses a bare run(), with the SDK's CommonJS build", async () => {
  expect(await chat.cards()).toMatchObject([{ agent: 'Clerk', tool: 'refund' }]);
  model.will(calls('past_the_gate'), says('No.'));
  await chat.say('Is there another way?');
  expect(model.lastSeen).toContain('which run() would take past the gate');
});

it("runs doctor and policy test on the config that Nest builds, and starts none of the app's work", async () => {
  const doctor = await runCommand(['doctor', '--module', APP, '--json'], { env });
  expect(JSON.parse(doctor.stdout)).toMatchObject({
    checkedData: true,
    items: [{ subject: 'tool Desk.past_the_gate' }],
  });
  const replay = await runCommand(['policy', 'test', '--module', APP], { env: { ...env, LARGEST_REFUND: '10' } });
  expect(replay.stdout).toMatch(/^Newly denied: 1\n.*review \(refund\) -> deny \(large\)/);
});

it('runs eval on it', async () => {
  const file = join(await scratchFolder(), 'hours.yaml');
  await writeFile(file, 'id: hours\nmessages: When do you open?\nexpect:\n  contains: nine\n');
  model.will(says('At nine.'));
  const { code, stdout } = await runCommand(['eval', file, '--module', APP, '--trials', '1', '--json'], { env });
  expect([code, JSON.parse(stdout).passK[0].value]).toEqual([0, 1]);
});

it("says why it cannot start, although the SDK's handler hides the rejection", async () => {
  const second = await runCommand([], { bin: APP, env });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/could not start.*is in use by another/) });
});

it.each([
  ['examples/nest-app/src/app.module.ts', 'Build the app'],
  ['dist/apps/server/src/site/site.module.js', 'must export one Nest module'],
  ['dist/apps/server/src/app.module.js', 'Nest could not build AppModule'],
])('says what is wrong with --module %s', async (file, advice) => {
  expect(await runCommand(['doctor', '--module', file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(advice),
  });
});
