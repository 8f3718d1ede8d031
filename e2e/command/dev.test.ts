import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { anyDatabase } from '../support/database.js';
import { Command, runCommand, tokenFor } from '../support/server-process.js';
import { project } from './project.js';

it('serves what init wrote with no key, follows each edit, and keeps the last good config and its cards', async () => {
  const cwd = await project();
  await runCommand(['init'], { cwd });
  const edit = async (file: string, from: string | RegExp, to: string) =>
    writeFile(join(cwd, file), (await readFile(join(cwd, file), 'utf8')).replace(from, to));
  const dev = new Command(['dev', '--port', '0'], { cwd, database: await anyDatabase() });
  onTestFinished(() => void dev.kill('SIGTERM'));
  const url = await dev.ready();
  const reloads = (count: number) =>
    expect.poll(() => dev.stdout.split('Reloaded.').length - 1, { timeout: 60_000 }).toBe(count);
  const refusals = (count: number) =>
    expect.poll(() => dev.stderr.split('still serving').length - 1, { timeout: 60_000 }).toBe(count);
  const chat = await Chat.open(url, await tokenFor('customer'), await tokenFor('staff', ['reviewer']));
  expect(await chat.say('Hello')).toContain('I am a script');
  await chat.say('Refund $40 on order 1001');
  await expect
    .poll(() => dev.stdout)
    .toMatch(
      /handoff +Triage -> Billing\n.*review +Billing.refund \{"order":"1001","amount":40\} \(rule "refund"\)\n.*card +http/,
    );

  await edit(
    'countersign.config.ts',
    /^([^]*)'args.amount > 1000'/,
    "import { limit } from './rules/limit.mjs';\n$1`args.amount > ${limit}`",
  );
  await refusals(1);
  expect([dev.stderr, await chat.cards()]).toMatchObject([
    expect.stringContaining('rules/limit.mjs'),
    [{ status: 'pending' }],
  ]);
  await mkdir(join(cwd, 'rules'));
  await writeFile(join(cwd, 'rules/limit.mjs'), 'export const limit = process.env.LIMIT ?? 500;');
  await reloads(1);
  await edit('rules/limit.mjs', '500', '400');
  await reloads(2);
  await edit('scripted-model.ts', 'The script got', 'The new script got');
  await writeFile(join(cwd, '.env'), 'LIMIT=100\n');
  await expect.poll(() => dev.stdout, { timeout: 60_000 }).toMatch(/\.env has changed[^]*Reloaded/);

  // This one loads, and only the database refuses it.
  await edit('countersign.config.ts', /app: '.*'/, "app: 'another'");
  await refusals(2);
  expect(await chat.decide('approve')).toContain('The new script got this from `refund`: Refunded $40');
  expect(await chat.say('Refund $101 on order 1001')).toContain('policy does not allow');
  expect(await dev.kill('SIGTERM')).toBe(0);
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
});

it('reads .env for every command, and a real variable wins', async () => {
  const cwd = await project({
    '.env': '\ufeffexport COUNTERSIGN_URL="http://127.0.0.1:1" # mine\r\nCOUNTERSIGN_TOKEN=x\r\n',
  });
  const complaint = async (env = {}) => (await runCommand(['approvals', 'list'], { cwd, env })).stderr;
  expect(await complaint()).toContain('127.0.0.1:1');
  expect(await complaint({ COUNTERSIGN_URL: 'http://127.0.0.1:2' })).toContain('127.0.0.1:2');
});
