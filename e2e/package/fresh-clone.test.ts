import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { freePort } from '../support/loopback.js';
import { run, userEnvironment } from '../support/user-shell.js';
import { expectPages } from './pages.js';
import { copySource, useFolders } from './workshop.js';

const newFolder = useFolders();
let cwd: string;

beforeAll(async () => {
  cwd = await newFolder();
  await copySource(cwd);
});

it('`npm start` installs, builds, serves the desk, and passes on a signal', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const npm = spawn('npm', ['start', '--', '--data-dir', 'elsewhere'], {
    cwd,
    env: { ...userEnvironment(), PORT: String(port) },
  });
  onTestFinished(() => void npm.kill());
  const exited = once(npm, 'close');
  let output = '';
  await new Promise<void>((resolve, reject) => {
    for (const stream of [npm.stdout, npm.stderr])
      stream.on('data', (text: Buffer) => {
        output += text.toString();
        if (output.includes(`Countersign is ready at ${url}`)) resolve();
      });
    void exited.then(() => reject(new Error(output)));
  });
  await expectPages(url);

  const [customer = '', reviewer = ''] = output.match(/(?<=#token=)\S+/g) ?? [];
  const chat = await Chat.open(url, customer, reviewer);
  await chat.say('I want a refund of $40 on order 1001');
  expect(await chat.decide('approve')).toBe('Refunded $40 on order 1001.');
  expect(['elsewhere/shop', '.countersign'].map((path) => existsSync(join(cwd, path)))).toEqual([true, false]);

  npm.kill('SIGTERM');
  expect(await exited).toEqual([0, null]);
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
});

it('builds again only the part whose source has changed', async () => {
  const work = async () => (await run(cwd, 'npm', 'run', 'build')).stderr.match(/^(Installing|Building).*/gm);
  expect(await work()).toBeNull();
  await appendFile(join(cwd, 'apps/web/index.html'), '\n');
  expect(await work()).toEqual(['Building the web code…']);
});
