import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { anyDatabase, embeddedDatabase } from '../support/database.js';
import { freePort } from '../support/loopback.js';
import { type CommandOptions, runCommand, type ServerProcess, startServerProcess } from '../support/server-process.js';
import { project, STARTER } from './project.js';

const env = { OPENAI_API_KEY: 'never-used' };
const SERVE = ['serve', '--port', '0'];

/** All that a failed command printed, which must be one line. */
async function complaint(args: string[], options: CommandOptions): Promise<string> {
  const { code, stdout, stderr } = await runCommand(args, { cwd: await project(), ...options });
  expect({ code, stdout, stderr }).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^countersign: .+\n$/),
  });
  return stderr;
}

describe('a mistake gets one line with its cause and its fix', () => {
  it('no config', async () => {
    expect(await complaint(SERVE, {})).toMatch(/no countersign.config.ts here.*countersign init/);
  });

  it.each([
    [
      'an unknown key',
      `import { Agent } from '@openai/agents';\nexport default { agent: new Agent({ name: 'A' }), limits: { maxStep: 3 } };`,
      /Fix the config: unknown key limits.maxStep/,
    ],
    ['a syntax error', 'export default {\n  agent: ,\n};', /did not load.*Unexpected token.*countersign.config.ts:2:/],
  ])('%s in the config', async (_name, source, line) => {
    expect(await complaint(SERVE, { cwd: await project({ 'countersign.config.ts': source }), env })).toMatch(line);
  });

  it('no model key', async () => {
    expect(await complaint([...SERVE, '--config', STARTER], { env: { NODE_ENV: 'production' } })).toMatch(
      /no model key.*Set OPENAI_API_KEY/,
    );
  });

  it('a database that is down, without its password', async () => {
    const port = await freePort();
    const database = { url: `postgres://user:hidden@127.0.0.1:${port}/db` };
    const line = await complaint([...SERVE, '--config', STARTER], { env, database });
    expect(line).toMatch(new RegExp(`Postgres at 127.0.0.1:${port}.*Start it or fix DATABASE_URL`));
    expect(line).not.toContain('hidden');
  });

  it.each([
    [['serv'], /unknown command 'serv'.*Did you mean serve/],
    [['serve', '--port', 'http'], /--port.*Use a number/],
    [['serve', '--role', 'worker'], /needs a Postgres server.*DATABASE_URL/],
    [['token', 'a', '--expires-in', '3'], /--expires-in must be a duration such as/],
    [['policy', 'test', '--config', STARTER], /no data in .countersign.*--data-dir/],
  ])('%j', async (args, line) => {
    expect(await complaint(args, { env: { PORT: '' } })).toMatch(line);
  });

  describe('beside a running server', () => {
    let database: { directory: string };
    let server: ServerProcess;
    beforeAll(async () => {
      database = await embeddedDatabase();
      server = await startServerProcess(STARTER, { env, database });
    });
    afterAll(() => server.kill());

    it('its port', async () => {
      const { port } = new URL(server.url);
      const line = await complaint(['serve', '--config', STARTER], {
        env: { ...env, PORT: port },
        database: await anyDatabase(),
      });
      expect(line).toMatch(new RegExp(`Port ${port} is in use.*another --port`));
    });

    it('its data directory', async () => {
      const line = await complaint([...SERVE, '--config', STARTER], { env, database });
      expect(line).toMatch(new RegExp(`in use by another Countersign process at ${server.url}.*another --data-dir`));
      expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
    });
  });
});
