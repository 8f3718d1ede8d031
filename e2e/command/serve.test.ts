import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { apiAt } from '../support/api.js';
import { anyDatabase, postgresUrl, scratchFolder, serverDatabase } from '../support/database.js';
import { Command, type CommandOptions, ROOT, runCommand } from '../support/server-process.js';
import { NO_SECRET, STARTER } from './project.js';

const DESK = `${ROOT}examples/desk/countersign.config.ts`;

function serve(options: CommandOptions, ...args: string[]): Command {
  const command = new Command(['serve', '--config', DESK, '--port', '0', ...args], options);
  onTestFinished(async () => {
    await command.kill();
  });
  return command;
}

/** The tokens in the links that a server printed, by label. */
function trialTokens({ stdout }: Command): Record<string, string> {
  return Object.fromEntries([...stdout.matchAll(/^ +(\S.*?) +http\S+#token=(\S+)$/gm)].map(([, ...pair]) => pair));
}

async function whoGetsIn(url: string, options: CommandOptions): Promise<unknown> {
  const { stdout, stderr } = await runCommand(
    ['token', 'u1', '--name', 'User 1', '--roles', 'reviewer, finance'],
    options,
  );
  expect(stderr).toBe('');
  return apiAt(url, stdout.trim()).get('/v1/me');
}

const USER = { id: 'u1', name: 'User 1', roles: ['reviewer', 'finance'] };

describe('with no secret set', () => {
  it(
    'starts after a kill during first set-up, prints links that work, accepts `token`, and stops cleanly',
    { tags: 'long' },
    async () => {
      const directory = await scratchFolder();
      const options = { database: { directory }, env: NO_SECRET };
      const unfinished = join(directory, 'postgres.unfinished');
      const killed = serve(options);
      await expect
        .poll(() => existsSync(unfinished) && readdirSync(unfinished).length > 0, { interval: 2, timeout: 90_000 })
        .toBe(true);
      await killed.kill();
      expect(existsSync(join(directory, 'postgres'))).toBe(false);

      const server = serve(options);
      const url = await server.ready();
      const tokens = trialTokens(server);
      expect(Object.keys(tokens)).toEqual(['Chat', 'Console', 'Reviewer 2']);
      expect(await Promise.all(Object.values(tokens).map((token) => apiAt(url, token).get('/v1/me')))).toMatchObject([
        { id: 'customer', roles: [] },
        { id: 'reviewer-1', roles: ['reviewer', 'operator', 'finance', 'manager'] },
        { id: 'reviewer-2', roles: ['reviewer', 'operator', 'finance', 'manager'] },
      ]);
      expect(await whoGetsIn(url, options)).toMatchObject(USER);
      expect(await server.kill('SIGTERM')).toBe(0);
      expect(server.stderr).toBe('');
    },
  );

  it.skipIf(!postgresUrl)('keeps the secret in Postgres, even if `token` comes before the first start', async () => {
    const options = { database: await serverDatabase(), env: NO_SECRET };
    const early = await runCommand(['token', 'early'], options);
    const server = serve(options);
    const url = await server.ready();
    expect(await apiAt(url, early.stdout.trim()).get('/v1/me')).toMatchObject({ id: 'early' });
    expect(await whoGetsIn(url, options)).toMatchObject(USER);
    expect(await server.kill('SIGTERM')).toBe(0);
  });

  it('prints no token when others can reach it', async () => {
    const server = serve({ database: await anyDatabase(), env: NO_SECRET }, '--host', '0.0.0.0');
    await server.ready();
    expect(server.stdout).toContain('countersign token');
    expect(server.stdout).not.toContain('token=');
  });

  it('warns when `token` signs for a data directory that no server has used', async () => {
    const { code, stderr } = await runCommand(['token', 'a'], { cwd: await scratchFolder(), env: NO_SECRET });
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('.countersign is new') });
  });
});

it('with a secret set, prints no token, accepts `token`, and stops cleanly on Ctrl-C', async () => {
  const server = serve({ database: await anyDatabase(), env: { OPENAI_API_KEY: 'never-used' } }, '--config', STARTER);
  const url = await server.ready();
  expect(server.stdout).not.toContain('token=');
  expect(await whoGetsIn(url, { cwd: await scratchFolder() })).toMatchObject(USER);
  expect(await server.kill('SIGINT')).toBe(0);
});
