import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../support/database.js';
import { runCommand } from '../support/server-process.js';
import { project } from './project.js';

it('writes a config in which doctor finds nothing wrong', async () => {
  const cwd = await project();
  const { code, stdout } = await runCommand(['init'], { cwd });
  expect(code).toBe(0);
  expect(stdout).not.toContain('Install');
  expect(await readFile(join(cwd, 'countersign.config.ts'), 'utf8')).toMatch(/^ {2}app: 'dir-\w+-[0-9a-f]{4}',$/m);
  expect(await runCommand(['doctor'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('only the config was checked.\n0 stranded, 0 warnings.'),
  });
});

it('writes a test that passes, and fails once the policy is loosened', async () => {
  const cwd = await project({ '.gitignore': 'dist\r\n/.env' });
  await runCommand(['init'], { cwd });
  expect(await readFile(join(cwd, '.gitignore'), 'utf8')).toBe('dist\r\n/.env\n.countersign/\n');
  expect(await runCommand(['test'], { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining('pass 2') });
  const config = join(cwd, 'countersign.config.ts');
  await writeFile(config, (await readFile(config, 'utf8')).replace("'review'", "'allow'"));
  expect(await runCommand(['test'], { cwd })).toMatchObject({ code: 1, stdout: expect.stringContaining('fail 2') });
});

it('says what to install where the config would not load', async () => {
  const { stdout } = await runCommand(['init'], { cwd: await scratchFolder(), env: { NODE_PATH: undefined } });
  expect(stdout).toContain('Install what it imports in this folder: countersign');
});

it.each(['countersign.config.ts', 'countersign.config.mjs'])('neither overwrites nor shadows %s', async (name) => {
  const cwd = await project({ [name]: '// mine' });
  expect(await runCommand(['init'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is here already'),
  });
  expect(await readFile(join(cwd, name), 'utf8')).toBe('// mine');
  expect((await readdir(cwd)).toSorted()).toEqual([name, 'node_modules']);
});
