import { expect, it } from 'vitest';
import { run } from '../support/user-shell.js';
import { copySource, useFolders } from './workshop.js';

/** The oldest that `peerDependencies` admits. The lockfile has the newest. */
const VERSION = '0.19.0';
const SUITES = ['differential', 'agent-tools', 'guardrails', 'mcp.test', 'tools.test', 'workflows'];

const newFolder = useFolders();

it(`passes the differential tests, and others that lean on the SDK, with @openai/agents ${VERSION}`, async () => {
  const cwd = await newFolder();
  await copySource(cwd);
  await run(cwd, 'npm', 'ci', '--ignore-scripts');
  await run(
    cwd,
    'npm',
    'install',
    '--no-save',
    '--ignore-scripts',
    '--force',
    `@openai/agents@${VERSION}`,
    `@openai/agents-core@${VERSION}`,
  );
  const installed = await run(
    cwd,
    process.execPath,
    '-p',
    'require("./node_modules/@openai/agents/package.json").version',
  );
  expect(installed.stdout.trim()).toBe(VERSION);
  const { stdout } = await run(
    cwd,
    'npx',
    'vitest',
    'run',
    '--no-color',
    ...SUITES.map((name) => `e2e/engine/${name}`),
  );
  expect(stdout).toContain(`Test Files  ${SUITES.length} passed`);
});
