import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, type CommandOptions } from '../../e2e/support/server-process.js';
import { packInto, run } from '../../e2e/support/user-shell.js';
import type { Lab } from '../lab.js';
import { median, residentMegabytes, rounded } from '../measure.js';

const ROUNDS = 5;
const IDLE_MS = 5000;
const BIN = 'node_modules/.bin/countersign';

/** The least that a server with the SDK in it could be. */
const FLOOR = `import '@openai/agents';
import { createServer } from 'node:http';
const server = createServer((_request, response) => response.end()).listen(0, '127.0.0.1', () =>
  console.log('http://127.0.0.1:' + server.address().port));`;

interface Install {
  name: string;
  tarball: string;
  /** A project with the starter's config. */
  cwd: string;
  databaseUrl: string;
}

interface Start {
  ms: number;
  megabytes: number;
}

async function startOnce(options: CommandOptions): Promise<Start> {
  const began = performance.now();
  const command = new Command(['serve', '--port', '0'], { bin: BIN, nodeFlags: [], ...options });
  try {
    const { status } = await fetch(`${await command.ready()}/readyz`);
    if (status !== 200) throw new Error(`/readyz gave ${status}.`);
    const ms = performance.now() - began;
    await sleep(IDLE_MS);
    return { ms, megabytes: residentMegabytes(command.child.pid) };
  } finally {
    await command.kill('SIGTERM');
  }
}

async function install(lab: Lab, name: string, tarball: string, cwd: string): Promise<Install> {
  await mkdir(cwd);
  await writeFile(join(cwd, 'package.json'), '{}');
  await writeFile(join(cwd, 'floor.mjs'), FLOOR);
  await run(cwd, 'npm', 'install', '--no-audit', '--no-fund', tarball);
  await run(cwd, BIN, 'init');
  const databaseUrl = await lab.newDatabase();
  // Makes the tables, and fills the caches of files and of compiled TypeScript.
  await startOnce({ cwd, database: { url: databaseUrl } });
  return { name, tarball, cwd, databaseUrl };
}

async function sizeOf({ tarball, cwd }: Install): Promise<Record<string, number>> {
  const entries = await readdir(join(cwd, 'node_modules'), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const megabytesOf = async (paths: string[]): Promise<number> =>
    rounded((await Promise.all(paths.map((path) => stat(path)))).reduce((sum, { size }) => sum + size, 0) / 2 ** 20);
  return {
    'tarball, MB': await megabytesOf([tarball]),
    'installed, MB': await megabytesOf(files),
    'our own, MB': await megabytesOf(files.filter((file) => file.startsWith(join(cwd, 'node_modules/countersign/')))),
    packages: files.filter((file) => /node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/.test(file)).length,
    files: files.length,
  };
}

/** In order, since the third opens what the second has made. */
function waysToStart({ name, cwd, databaseUrl }: Install, round: number): [string, CommandOptions][] {
  const embedded = { cwd, database: { directory: `data-${round}` } };
  return [
    [`${name}, Postgres`, { cwd, database: { url: databaseUrl } }],
    [`${name}, embedded, first start`, embedded],
    [`${name}, embedded`, embedded],
  ];
}

async function timeStarts(installs: Install[]): Promise<Map<string, Start[]>> {
  const floor: [string, CommandOptions] = ['The SDK alone', { cwd: installs[0]?.cwd, bin: 'floor.mjs' }];
  const starts = new Map<string, Start[]>();
  for (let round = 0; round < ROUNDS; round += 1)
    for (const [name, options] of [...installs.flatMap((one) => waysToStart(one, round)), floor])
      starts.set(name, [...(starts.get(name) ?? []), await startOnce(options)]);
  return starts;
}

function columnsOf(starts: Start[]): Record<string, number | string> {
  const times = starts.map(({ ms }) => Math.round(ms));
  return {
    'ready, ms': median(times),
    range: `${Math.min(...times)} to ${Math.max(...times)}`,
    'idle, MB': Math.round(median(starts.map(({ megabytes }) => megabytes))),
  };
}

/** What a builder installs, waits for and keeps in memory. `BASELINE` names another tarball, which takes turns with ours. */
export async function start(lab: Lab): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'countersign-start-'));
  try {
    const installs = [await install(lab, 'This build', await packInto(folder), join(folder, 'ours'))];
    const { BASELINE } = process.env;
    if (BASELINE) installs.push(await install(lab, 'Baseline', resolve(BASELINE), join(folder, 'baseline')));
    console.table(Object.fromEntries(await Promise.all(installs.map(async (one) => [one.name, await sizeOf(one)]))));
    const starts = await timeStarts(installs);
    console.table(Object.fromEntries([...starts].map(([name, samples]) => [name, columnsOf(samples)])));
  } finally {
    await rm(folder, { recursive: true });
  }
}
