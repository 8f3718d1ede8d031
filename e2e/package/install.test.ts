import { readFileSync } from 'node:fs';
import { copyFile, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { calls, FakeModel, handsTo, says } from '../support/fake-model.js';
import { Command, ROOT } from '../support/server-process.js';
import { packInto, run } from '../support/user-shell.js';
import { expectPages } from './pages.js';
import { copySource, useFolders } from './workshop.js';

const TSC_OPTIONS = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];

const newFolder = useFolders();

async function gitUrl(): Promise<string> {
  const folder = await newFolder();
  await copySource(folder);
  await run(folder, 'git', 'init');
  await run(folder, 'git', 'add', '.');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await run(folder, 'git', ...author, 'commit', '--no-verify', '--message', 'Snapshot');
  return `git+${pathToFileURL(folder).href}`;
}

describe.each([
  ['the tarball', async () => packInto(await newFolder())],
  ['a git URL', gitUrl],
])('installed from %s into an empty folder', (_route, source) => {
  let cwd: string;
  const countersign = async (...args: string[]) =>
    (await run(cwd, 'npx', '--no', 'countersign', ...args)).stdout.trim();
  const tsc = (...args: string[]) => run(cwd, join(ROOT, 'node_modules/.bin/tsc'), ...TSC_OPTIONS, ...args);

  beforeAll(async () => {
    cwd = await newFolder();
    await writeFile(join(cwd, 'package.json'), '{}');
    await run(cwd, 'npm', 'install', '--no-audit', '--no-fund', await source());
    await countersign('init');
  });

  it('holds the build, its types and the starter, and nothing else', async () => {
    const root = join(cwd, 'node_modules/countersign');
    const entries = await readdir(root, { recursive: true, withFileTypes: true });
    const files = entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name).slice(root.length + 1));
    const expected =
      /^(dist\/(apps|libs)\/.*\.(js|d\.ts)|dist\/cjs\/.*\.cjs|dist\/web\/.*|dist\/licences.md|examples\/starter\/.*|node_modules\/.*|package.json|LICENSE|README.md)$/;
    expect(files.filter((file) => !expected.test(file) || /^dist\/.*\.test\./.test(file))).toEqual([]);
    expect(files).toEqual(
      expect.arrayContaining(['LICENSE', 'dist/web/console.html', 'dist/libs/config/src/public.d.ts']),
    );
    const usesAlias = (file: string) =>
      file.startsWith('dist/') && /["']@app\//.test(readFileSync(join(root, file), 'utf8'));
    expect(files.filter(usesAlias)).toEqual([]);
  });

  it('serves both pages, and takes a refund from message to answer', async () => {
    const model = await FakeModel.start();
    onTestFinished(() => model.close());
    model.will(handsTo('Billing'), calls('refund', { order: '1001', amount: 40 }), says('That is refunded.'));
    const env = { OPENAI_BASE_URL: model.baseUrl, COUNTERSIGN_SECRET: undefined, NODE_PATH: undefined };
    const server = new Command(['serve', '--port', '0'], { cwd, env, bin: join(cwd, 'node_modules/.bin/countersign') });
    onTestFinished(async () => {
      await server.kill();
    });
    const url = await server.ready();
    await expectPages(url);

    const chat = await Chat.open(
      url,
      await countersign('token', 'a'),
      await countersign('token', 'b', '--roles', 'reviewer'),
    );
    await chat.say('Refund $40 on order 1001.');
    expect(await chat.cards()).toMatchObject([{ agent: 'Billing', preview: { summary: 'Refund $40 on order 1001' } }]);
    expect(await chat.decide('approve')).toBe('That is refunded.');
    expect(model.lastSeen).toContain('Refunded $40 on 1001');
    expect(model.faults).toEqual([]);
  });

  // npm makes a tarball of a git URL too, so the rest would only be tried twice.
  if (source === gitUrl) return;

  it("starts inside a builder's program, which talks to it through the client and then ends by itself", async () => {
    const model = await FakeModel.start();
    onTestFinished(() => model.close());
    model.will(says('We open at nine.'));
    await copyFile(join(ROOT, 'examples/client/ask.ts'), join(cwd, 'ask.mts'));
    const program = `import { Agent } from '@openai/agents';
      import { createServer } from 'countersign';
      import { ask } from './ask.mjs';
      const config = { agent: new Agent({ name: 'Desk' }), provider: { baseUrl: '${model.baseUrl}' } };
      const server = await createServer(config, { port: 0, dataDir: 'own-data' });
      console.log(await ask(server.url, await server.signToken({ id: 'customer' }), 'When do you open?'));
      await server.stop();`;
    await writeFile(join(cwd, 'program.mts'), program);
    await tsc('program.mts');
    expect((await run(cwd, process.execPath, 'program.mjs')).stdout).toBe('We open at nine.\n');
  });

  it('runs a typed workflow through countersign/testing', async () => {
    const program = `import { defineConfig, workflow } from 'countersign';
      import { evaluate } from 'countersign/testing';
      const steps = { price: (_args: { item: string }) => 0 };
      const agent = workflow({ name: 'Quote', steps, run: async ({ price }) => (await price({ item: 'tea' })).toFixed(2) });
      const one = { messages: 'How much?', standIns: [{ tool: 'price', output: 3 }], expect: { contains: '3.00' } };
      console.log((await evaluate(defineConfig({ agent }), [one])).cases[0]?.trials[0]?.status);`;
    await writeFile(join(cwd, 'trial.mts'), program);
    await tsc('trial.mts');
    expect((await run(cwd, process.execPath, 'trial.mjs')).stdout).toBe('passed\n');
  });

  it('has types that pass the written config, and catch a mistake in it', async () => {
    const mistake = `import { defineConfig } from 'countersign';
      import config from './countersign.config.js';
      defineConfig({ ...config, policy: [{ name: 'x', tool: 'refund', action: 'maybe' }] });`;
    await writeFile(join(cwd, 'mistake.ts'), mistake);
    const report = await tsc('--noEmit', 'mistake.ts').catch(String);
    expect(report).toMatch(/\nmistake.ts\S+ error TS\d+: Type '"maybe"' is not assignable/);
    expect(report).not.toMatch(/error TS[^]*error TS/);
  });
});
