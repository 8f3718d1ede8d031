import { expect, it, onTestFinished } from 'vitest';
import { Chat } from '../../e2e/support/customer-chat.js';
import { scratchFolder } from '../../e2e/support/database.js';
import { calls, FakeModel, says } from '../../e2e/support/fake-model.js';
import { Command, ROOT } from '../../e2e/support/server-process.js';

it("runs an approved call on the program's own services, and lets the program end at a signal", async () => {
  const model = await FakeModel.start();
  onTestFinished(() => model.close());
  model.will(calls('credit', { amount: 5 }), says('You have $5.'));
  const program = new Command([`${ROOT}examples/own-program/main.ts`], {
    bin: `${ROOT}node_modules/.bin/jiti`,
    cwd: await scratchFolder(),
    env: { PORT: '0', OPENAI_BASE_URL: model.baseUrl },
  });
  onTestFinished(async () => {
    await program.kill();
  });
  const url = await program.ready();
  const [customer = '', reviewer = ''] = program.stdout.match(/(?<=#token=)\S+/g) ?? [];

  const chat = await Chat.open(url, customer, reviewer);
  await chat.say('My parcel was late.');
  expect(await chat.decide('approve')).toBe('You have $5.');

  expect(await program.kill('SIGTERM')).toBe(0);
  expect(program.stdout).toContain('Balances: { customer: 5 }');
});
