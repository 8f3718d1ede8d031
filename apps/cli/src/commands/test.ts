import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Mistake } from '../mistake.js';

/** In a process of their own, which ends when they have. */
export async function test(given: string[]): Promise<void> {
  const files = given.length > 0 ? given : ['countersign.test.ts'];
  const missing = files.find((file) => !existsSync(file));
  if (missing) throw new Mistake(`There is no ${missing}. Name the test files to run.`);
  const runner = fork(
    new URL('../test-runner.js', import.meta.url),
    files.map((file) => resolve(file)),
    { execArgv: ['--test-reporter=spec'] },
  );
  const [code] = await once(runner, 'exit');
  process.exitCode = code === 0 ? 0 : 1;
}
