import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { socketAt } from '../support/api.js';
import { calls, FakeModel, says } from '../support/fake-model.js';
import { findChromium } from '../support/programs.js';
import { Command, ROOT } from '../support/server-process.js';
import { button, card, textOf, write } from '../web/browser.js';
import { packInto, run } from '../support/user-shell.js';
import { useFolders } from './workshop.js';

const newFolder = useFolders();
const PNPM = ['npx', '--yes', 'pnpm@10'];

/** Jest can load Nest, which is an ES module, only from Node 24.9 on. */
const JEST_LOADS_NEST = process.versions.node.localeCompare('24.9', 'en', { numeric: true }) >= 0;

describe.each([
  ['npm', ['npm', 'install', '--no-audit', '--no-fund']],
  ['pnpm', [...PNPM, 'add']],
])('the example Nest app, with the tarball installed by %s', (_name, [program, ...install]) => {
  let cwd: string;

  beforeAll(async () => {
    cwd = await newFolder();
    await cp(join(ROOT, 'examples/nest-app'), cwd, { recursive: true });
    await run(cwd, program, ...install, await packInto(await newFolder()));
    await run(cwd, 'npm', 'run', 'build');
  });

  it('takes a refund through the widget and the console, beside its own routes and gateway', async () => {
    const model = await FakeModel.start();
    onTestFinished(() => model.close());
    model.will(calls('list_orders'), calls('refund', { order: 1001 }), says('That is refunded.'));
    const env = {
      OPENAI_BASE_URL: model.baseUrl,
      PORT: '0',
      NO_COLOR: '1',
      COUNTERSIGN_SECRET: undefined,
      NODE_PATH: undefined,
    };
    const app = new Command([], { cwd, env, bin: 'dist/main.js' });
    onTestFinished(async () => {
      await app.kill();
    });
    const url = await app.ready();
    const browser = await chromium.launch({ executablePath: findChromium() });
    onTestFinished(() => browser.close());
    const [site, desk] = [await browser.newPage(), await browser.newPage()];
    expect((await fetch(`${url}/orders`)).status).toBe(403);

    await site.goto(url);
    await button(site, 'Sign in as the sample customer').click();
    await site.getByText('Your orders').waitFor();
    const [{ name, value }] = await site.context().cookies();
    const own = await socketAt(url, undefined, { cookie: `${name}=${value}` });
    onTestFinished(() => void own.socket.close());
    const changed = new Promise((resolve) => own.socket.on('orders changed', resolve));
    await button(site, 'Help').click();
    const chat = site.frameLocator('iframe');
    await write(chat, 'Please refund my lamp.');

    await desk.goto(url + /\/assistant\/console#\S+/.exec(app.stdout)?.[0]);
    await desk.getByLabel('Email').fill('admin@example.com');
    await desk.getByLabel('Name').fill('Admin 1');
    await desk.getByLabel('Password').fill('a-password-for-these-tests');
    await button(desk, 'Save and sign in').click();
    await desk.getByRole('link', { name: /Refund \$90 for a desk lamp/ }).click();
    await expect.poll(textOf(card(desk))).toContain('Sample Customer');
    await button(desk, 'Approve').click();
    await chat.getByText('That is refunded.').waitFor();
    await changed;
    expect(await (await site.request.get(`${url}/orders`)).json()).toMatchObject([{ id: 1001, isRefunded: true }]);
    expect(model.faults).toEqual([]);

    const doctor = await run(cwd, 'node_modules/.bin/countersign', 'doctor', '--module', 'dist/app.module.js');
    expect(doctor.stdout).toBe('0 stranded, 0 warnings.\n');
    await app.kill('SIGTERM');
    expect(app.stderr).toBe('');
  });

  it.skipIf(!JEST_LOADS_NEST)('passes its own test under Jest', async () => {
    expect((await run(cwd, 'npm', 'test')).stderr).toMatch(/Tests: +1 passed, 1 total/);
  });
});
