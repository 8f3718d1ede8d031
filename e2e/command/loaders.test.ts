import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { anyDatabase } from '../support/database.js';
import { cleanEnvironment, ROOT } from '../support/server-process.js';

it.each([
  ['under tsx', ['--import', 'tsx'], "await import('countersign')", "await import('@openai/agents')"],
  ['that is CommonJS', [], "require('countersign')", "require('@openai/agents')"],
  ['that is CommonJS and imports the SDK', [], "require('countersign')", "await import('@openai/agents')"],
])('starts in a program %s', async (_how, flags, ours, sdk) => {
  const database = await anyDatabase();
  const place = 'url' in database ? { databaseUrl: database.url } : { dataDir: database.directory };
  const program = `(async () => {
    const [{ createServer }, { Agent }] = [${ours}, ${sdk}];
    const config = { agent: new Agent({ name: 'Desk' }), provider: { baseUrl: 'http://127.0.0.1:1' } };
    const server = await createServer(config, ${JSON.stringify({ port: 0, ...place })});
    console.log((await fetch(server.url + '/readyz')).status);
    await server.stop();
  })()`;
  // Without the aliases of our tsconfig, tsx finds the built package, as a builder's would.
  const env = {
    ...cleanEnvironment(),

    TSX_TSCONFIG_PATH: 'examples/nest-app/tsconfig.json',
  };
  const { stdout } = await promisify(execFile)(process.execPath, ['--liftoff-only', ...flags, '-e', program], {
    cwd: ROOT,
    env,
  });
  expect(stdout).toBe('200\n');
});
