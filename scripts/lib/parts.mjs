import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { binOf, readJson, ROOT, run } from './run.mjs';

const SHARED_INPUTS = ['package-lock.json', 'tsconfig.json', 'libs'];

const INLINE = 'scripts/inline-packages.mjs';
const SERVER_INPUTS = [...SHARED_INPUTS, 'nest-cli.json', 'tsconfig.build.json', 'apps/cli', 'apps/server', INLINE];

/** What can be built, in order. `finish` is a script that runs after the command, and `entry` a file that a finished build has. */
export const PARTS = {
  server: {
    command: () => [binOf('@nestjs/cli', 'nest'), 'build', 'cli'],
    finish: INLINE,
    inputs: SERVER_INPUTS,
    outputs: ['dist/apps', 'dist/libs', 'dist/licences.md'],
    entry: 'dist/apps/cli/src/main.js',
  },
  commonjs: {
    command: () => ['scripts/build-commonjs.mjs'],
    inputs: [...SERVER_INPUTS, 'scripts/build-commonjs.mjs'],
    outputs: ['dist/cjs'],
    entry: 'dist/cjs/nest.cjs',
  },
  web: {
    command: () => [binOf('vite', 'vite'), 'build', 'apps/web', '--logLevel', 'warn'],
    inputs: [...SHARED_INPUTS, 'apps/web'],
    outputs: ['dist/web'],
    entry: 'dist/web/index.html',
  },
};

const IGNORED = /^\.|^node_modules$|\.test\.tsx?$/;

function filesIn(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  const names = readdirSync(join(ROOT, path)).filter((name) => !IGNORED.test(name));
  return names.sort().flatMap((name) => filesIn(`${path}/${name}`));
}

/** Of contents rather than times, which a checkout or a copy changes. */
function fingerprintOf(name) {
  const hash = createHash('sha256');
  for (const file of PARTS[name].inputs.flatMap(filesIn))
    hash.update(`\0${file}\0`).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex');
}

const stampOf = (name) => join(ROOT, 'dist', `${name}.stamp`);

function isCurrent(name) {
  const isBuilt = existsSync(join(ROOT, PARTS[name].entry)) && existsSync(stampOf(name));
  return isBuilt && readFileSync(stampOf(name), 'utf8') === fingerprintOf(name);
}

/** The stamp goes first and returns last, so a build that is cut off counts as stale. */
export function build(name) {
  const { command, finish, outputs, entry } = PARTS[name];
  const fingerprint = fingerprintOf(name);
  rmSync(stampOf(name), { force: true });
  for (const output of outputs) rmSync(join(ROOT, output), { recursive: true, force: true });
  run(`Building the ${name} code`, process.execPath, command(), { NODE_ENV: 'production' });
  if (finish) run(`Finishing the ${name} code`, process.execPath, [finish]);
  // npm marks the command executable only when it links it, and the link outlives a build.
  if (entry === readJson('package.json').bin.countersign) chmodSync(join(ROOT, entry), 0o755);
  writeFileSync(stampOf(name), fingerprint);
}

export function ensureBuilt() {
  for (const name of Object.keys(PARTS)) if (!isCurrent(name)) build(name);
}
