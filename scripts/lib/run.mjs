import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
}

/** The script behind one of a package's commands. */
export function binOf(packageName, command) {
  const { bin } = readJson(`node_modules/${packageName}/package.json`);
  return join(ROOT, 'node_modules', packageName, bin[command]);
}

/** Exits if the program fails. Its output goes to standard error, which keeps that of `npm pack --json` readable. */
export function run(doing, program, args, env = {}) {
  console.error(`${doing}…`);
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
  });
  if (status === 0) return;
  console.error(`${doing} failed${error ? `: ${error.message}` : '.'}`);
  process.exit(status ?? 1);
}
