import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, ROOT, run } from './run.mjs';

function matchesLockfile() {
  return Object.entries(readJson('package-lock.json').packages).every(([folder, { version, optional }]) => {
    if (folder === '') return true;
    const manifest = `${folder}/package.json`;
    return existsSync(join(ROOT, manifest)) ? readJson(manifest).version === version : optional;
  });
}

/** Installs the lockfile's packages, unless they are all there. */
export function ensureInstalled() {
  if (matchesLockfile()) return;
  // The flags undo what an outer npm passes down, as in `npm install -g <git URL>` or `npm pack --dry-run`.
  const here = ['--global=false', '--location=project', '--prefix', ROOT, '--dry-run=false'];
  // Without scripts, because `prepare` would lead back here.
  const args = ['ci', ...here, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) run('Installing packages', process.execPath, [npm, ...args]);
  // There npm is a batch file, which only the shell can start.
  else if (process.platform === 'win32') run('Installing packages', 'cmd.exe', ['/d', '/c', 'npm', ...args]);
  else run('Installing packages', 'npm', args);
}
