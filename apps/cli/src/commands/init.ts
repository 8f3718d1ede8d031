import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { ConfigError, DEFAULT_CONFIG_FILES, messageOf } from '@app/config';
import { listOf } from '@app/protocol';

const FILE = 'countersign.config.ts';
const STARTER = [FILE, 'scripted-model.ts', 'countersign.test.ts'];
const IGNORED = ['.countersign/', '.env'];
const ENV = `# With a key, or the address of a local model, the agents use a real model.
# OPENAI_API_KEY=
# OPENAI_BASE_URL=
# OPENAI_MODEL=
`;
const IMPORTED = ['countersign', '@openai/agents', 'zod'];

/** A command that was installed globally, or by a strict package manager, does not bring the config's imports along. */
function missingPackages(): string[] {
  const folders = createRequire(resolve(FILE)).resolve.paths('countersign') ?? [];
  return IMPORTED.filter((name) => !folders.some((folder) => existsSync(join(folder, name))));
}

/** The folder's name alone would not do: many projects live in one called `app`. */
function newName(): string {
  const words =
    basename(process.cwd())
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return [...words.slice(0, 5), randomBytes(2).toString('hex')].join('-');
}

function withName(starter: string, name: string): string {
  return starter.replace(
    'defineConfig({',
    `$&\n  // The database remembers this name, and refuses a config that has another.\n  app: '${name}',`,
  );
}

/** The data directory holds the token secret, and `.env` the model's key. False if both were ignored already. */
async function ignoreInGit(): Promise<boolean> {
  const before = existsSync('.gitignore') ? await readFile('.gitignore', 'utf8') : '';
  const bare = (line: string): string => line.trim().replace(/^\/|\/$/g, '');
  const listed = before.split('\n').map(bare);
  const wanted = before ? IGNORED : ['node_modules/', ...IGNORED];
  const missing = wanted.filter((line) => !listed.includes(bare(line)));
  if (missing.length > 0) await appendFile('.gitignore', `${/[^\n]$/.test(before) ? '\n' : ''}${missing.join('\n')}\n`);
  return missing.length > 0;
}

async function writeStarter(app: string): Promise<string[]> {
  const root = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));
  for (const file of STARTER) {
    const text = await readFile(join(root, 'examples', 'starter', file), 'utf8');
    await writeFile(file, file === FILE ? withName(text, app) : text, { flag: 'wx' });
  }
  const needsEnv = !existsSync('.env');
  if (needsEnv) await writeFile('.env', ENV, { flag: 'wx', mode: 0o600 });
  return [...STARTER, ...(needsEnv ? ['.env'] : []), ...((await ignoreInGit()) ? ['.gitignore'] : [])];
}

export async function init({ app = newName() }: { app?: string }): Promise<void> {
  if (!/^[\w.-]{1,100}$/.test(app))
    throw new ConfigError('--app takes up to 100 letters, digits, dots and hyphens, such as my-desk.');
  const existing = [...DEFAULT_CONFIG_FILES, ...STARTER].find((file) => existsSync(file));
  if (existing) throw new ConfigError(`${existing} is here already. Edit it, or run init in another folder.`);
  const written = await writeStarter(app).catch((error: unknown) => {
    throw new ConfigError(`Cannot write ${FILE}: ${messageOf(error)}. Run init in a folder that you can write to.`, {
      cause: error,
    });
  });
  console.log(`Wrote ${listOf(written)}.`);
  const missing = missingPackages();
  if (missing.length > 0) console.log(`Install what it imports in this folder: ${missing.join(', ')}.`);
  console.log(`
  npx countersign dev    serves it, and reloads at each edit
  npx countersign test   runs its test

A script stands in for the model until you put OPENAI_API_KEY in .env.`);
}
