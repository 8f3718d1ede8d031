import { cp, mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { surroundings } from '../cluster/nodes.js';
import { Chat } from '../support/customer-chat.js';
import { anyDatabase, embeddedDatabase, scratchFolder } from '../support/database.js';
import { FakeModel, says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { Command, ROOT, tokenFor } from '../support/server-process.js';

it('a plain server starts without the packages of features that it does not use', async () => {
  const [world, coverage] = [await surroundings(), await scratchFolder()];
  const node = await world.startNode({ database: await anyDatabase(), env: { NODE_V8_COVERAGE: coverage } });
  await node.kill('SIGTERM');

  const reports = await Promise.all((await readdir(coverage)).map((name) => readFile(join(coverage, name), 'utf8')));
  const isLoaded = (name: string): boolean => reports.some((report) => report.includes(`/node_modules/${name}/`));
  const optional = ['@exodus/bytes', 'file-type', 'ioredis', 'marked', 'nodemailer', 'openid-client', 'tlds', 'yaml'];
  expect(['express', ...optional].filter(isLoaded)).toEqual(['express']);
});

describe('with only the packages that an install brings', () => {
  let cwd: string;

  beforeAll(async () => {
    cwd = await scratchFolder();
    for (const path of ['dist', 'package.json'])
      await cp(join(ROOT, path), join(cwd, 'node_modules/countersign', path), { recursive: true });
    for (const name of Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })) {
      const link = join(cwd, 'node_modules', name);
      await mkdir(dirname(link), { recursive: true });
      await symlink(join(ROOT, 'node_modules', name), link, 'junction');
    }
  });

  it.each([
    ['mjs', 'await import'],
    ['cjs', 'require'],
  ])('an app.%s finds a phone number by its country’s plan, and exports spans', async (extension, load) => {
    const paths: (string | undefined)[] = [];
    const model = (await FakeModel.start()).will(says('Noted.'));
    const collector = await serveOnLoopback((_body, response, { url }) => void response.end(String(paths.push(url))));
    const program = `const { Agent } = ${load}('@openai/agents');
      const { createServer, redact } = ${load}('countersign');
      const config = { agent: new Agent({ name: 'Desk' }), guardrails: { input: [redact()] } };
      createServer(config, { port: 0, dataDir: process.env.DATA }).then(({ url }) => console.log(url));`;
    await writeFile(join(cwd, `app.${extension}`), program);
    const env = {
      DATA: (await embeddedDatabase()).directory,
      OPENAI_BASE_URL: model.baseUrl,
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_BSP_SCHEDULE_DELAY: '10',
    };
    const app = new Command([], { bin: `app.${extension}`, cwd, env });
    onTestFinished(async () => {
      await app.kill();
      await Promise.all([model.close(), collector.close()]);
    });

    const chat = await Chat.open(await app.ready(), await tokenFor('customer'), await tokenFor('staff', ['reviewer']));
    await chat.say('It is 202 5550143, and the order is 100 1000000.');
    expect(model.lastSeen).toContain('It is [phone], and the order is 100 1000000.');
    await expect.poll(() => paths).toContain('/v1/traces');
  });
});
