import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { ConfigError, DEFAULT_CONFIG_FILES, messageOf } from '@app/config';

const FILE = 'countersign.config.ts';
const IMPORTED = ['countersign', '@openai/agents', 'zod'];

/** A command that was installed globally, or by a strict package manager, does not bring the config's imports along. */
function missingPackages(): string[] {
  const folders = createRequire(resolve(FILE)).resolve.paths('countersign') ?? [];
  return IMPORTED.filter((name) => !folders.some((folder) => existsSync(join(folder, name))));
}

/** The folder's name alone would not do: many projects live in one called `app`. */
function withName(starter: string): string {
  const words =
    basename(process.cwd())
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = [...words.slice(0, 5), randomBytes(2).toString('hex')].join('-');
  return starter.replace(
    'defineConfig({',
    `$&\n  // The database remembers this name, and refuses a config that has another.\n  app: '${name}',`,
  );
}

export async function init(): Promise<void> {
  const existing = DEFAULT_CONFIG_FILES.find((file) => existsSync(file));
  if (existing) throw new ConfigError(`${existing} is here already. Edit it, or run init in another folder.`);
  const root = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));
  const starter = await readFile(join(root, 'examples', 'starter', FILE), 'utf8');
  await writeFile(FILE, withName(starter), { flag: 'wx' }).catch((error: unknown) => {
    throw new ConfigError(`Cannot write ${FILE}: ${messageOf(error)}. Run init in a folder that you can write to.`, {
      cause: error,
    });
  });
  console.log(`Wrote ${FILE}.`);
  const missing = missingPackages();
  if (missing.length > 0) console.log(`Install what it imports in this folder: ${missing.join(', ')}.`);
  console.log('Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model, and run `npx countersign serve`.');
  console.log('That keeps its data and its secret in .countersign/, so leave that folder out of version control.');
}
