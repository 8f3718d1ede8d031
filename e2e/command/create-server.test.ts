import { join } from 'node:path';
import { expect, it } from 'vitest';
import { embeddedDatabase } from '../support/database.js';
import { freePort } from '../support/loopback.js';
import { type CommandOptions, runCommand, tokenFor } from '../support/server-process.js';
import { project } from './project.js';

const PRELUDE = `import { Agent } from '@openai/agents';
  import { createServer } from 'countersign';
  const config = { agent: new Agent({ name: 'Desk' }), provider: { apiKey: 'unused', baseUrl: 'http://127.0.0.1:1' } };`;

/** Runs a builder's program, which must end by itself, and gives the JSON that it printed. */
async function outputOf(program: string, env?: CommandOptions['env']) {
  const cwd = await project({ 'main.mjs': `${PRELUDE}\n${program}` });
  const { code, stdout, stderr } = await runCommand([], { bin: join(cwd, 'main.mjs'), cwd, env });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return JSON.parse(stdout);
}

it('loads no server code until it is called', async () => {
  const loaded: string[] = await outputOf(`import { createRequire } from 'node:module';
    console.log(JSON.stringify(Object.keys(createRequire(import.meta.url).cache)));`);
  expect(loaded.filter((path) => /node_modules\/(express|pg|pino|reflect-metadata)\//.test(path))).toEqual([]);
});

it("takes the environment's defaults but its own database, signs tokens, and leaves the process alone", async () => {
  const { directory } = await embeddedDatabase();
  const port = await freePort();
  const seen = await outputOf(
    `const listeners = () => ['SIGTERM', 'SIGINT', 'unhandledRejection', 'uncaughtException'].map((name) => process.listenerCount(name));
    const before = listeners();
    const server = await createServer(config, { dataDir: ${JSON.stringify(directory)} });
    const me = async (token) => (await fetch(server.url + '/v1/me', { headers: { authorization: 'Bearer ' + token } })).json();
    const users = [await me(await server.signToken({ id: 'reviewer-1', roles: ['reviewer'] })), await me('${await tokenFor('customer-1')}')];
    const mistake = await server.signToken({ id: 'reviewer-1' }, { expiresIn: 'soon' }).catch(String);
    const during = listeners();
    await Promise.race([server.stop(), server.stop()]);
    const afterwards = await me('').catch((error) => error.message);
    console.log(JSON.stringify({ ...server, before, during, users, mistake, afterwards }));`,
    { PORT: String(port), DATABASE_URL: `postgres://127.0.0.1:${await freePort()}/of-the-program` },
  );
  expect(seen).toMatchObject({
    url: `http://127.0.0.1:${port}`,
    setupUrl: expect.stringContaining(`http://127.0.0.1:${port}/console#setup=`),
    during: seen.before,
    users: [{ id: 'reviewer-1', roles: ['reviewer'] }, { id: 'customer-1' }],
    mistake: expect.stringContaining('expiresIn: must be a duration'),
    afterwards: 'fetch failed',
  });
});

it('rejects with the cause of a mistake', async () => {
  const causes = await outputOf(
    `const tries = [[{ ...config, polcy: [] }], [config, { prot: 1 }], [config, { secret: '' }], [config, { port: 0, role: 'api' }], [config]];
    console.log(JSON.stringify(await Promise.all(tries.map((args) => createServer(...args).catch(String)))));`,
    { PORT: 'http' },
  );
  const expected = [/unknown key polcy/, /"prot"/, /secret/, /api needs a Postgres server/, /PORT is not a port/];
  expect(causes).toEqual(expected.map((cause) => expect.stringMatching(cause)));
});
