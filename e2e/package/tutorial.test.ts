import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { Command, ROOT } from '../support/server-process.js';
import { packInto, run } from '../support/user-shell.js';
import { useFolders } from './workshop.js';

const newFolder = useFolders();

it('the tutorial works as it is written, from the tarball', async () => {
  const page = await readFile(join(ROOT, 'docs/tutorial.md'), 'utf8');
  const [cwd, tarball] = [await newFolder(), await packInto(await newFolder())];
  const [install = '', serve = '', test = ''] = [...page.matchAll(/^```sh\n(.*?)\n```/gms)].map(([, lines]) => lines);
  const [config, tests] = page.matchAll(/<!-- sample: (\S+) -->\n\n```ts\n(.*?)^```/gms);
  const save = ([, path = '', text = '']: string[] = []) => writeFile(join(cwd, basename(path)), text);
  const [refund = ''] = /(?<=type \*\*).*?(?=\*\*)/.exec(page) ?? [];
  const [cheap = '', costly = ''] = page.match(/cancel_booking \{.*?\}/g) ?? [];

  await run(cwd, 'sh', '-ec', install.replace('/path/to/countersign-0.1.0.tgz', `${tarball} --no-audit`));
  const env = { COUNTERSIGN_SECRET: undefined, NODE_PATH: undefined, PORT: '0' };
  const dev = new Command(serve.split(' ').slice(2), { cwd, env, bin: join(cwd, 'node_modules/.bin/countersign') });
  onTestFinished(() => dev.kill('SIGTERM').then(() => undefined));
  const url = await dev.ready();
  const [customer = '', reviewer = ''] = dev.stdout.match(/(?<=#token=)\S+/g) ?? [];
  const chat = await Chat.open(url, customer, reviewer);
  await chat.say(refund);
  for (const line of /^```text\n(.*?)\n```/ms.exec(page)?.[1]?.split('\n') ?? ['no output is shown'])
    await expect.poll(() => dev.stdout).toContain(line.replace(/^\S+ \S+/, ''));
  expect(await chat.decide('approve')).toContain('Refunded $40');

  await save(config);
  await expect.poll(() => dev.stdout + dev.stderr, { timeout: 120_000 }).toContain('Reloaded.');
  await chat.say(cheap);
  await chat.say(costly);
  expect(await chat.cards()).toMatchObject([{ action: 'confirm' }, { rule: 'costly' }]);

  await save(tests);
  expect((await run(cwd, 'sh', '-ec', test)).stdout).toContain('pass 2');
});
