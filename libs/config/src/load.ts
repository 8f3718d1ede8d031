import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import { ConfigError, messageOf } from './config-error.js';
import { parseSettings, type Settings } from './settings.js';

export const DEFAULT_CONFIG_FILES = ['countersign.config.ts', 'countersign.config.mjs', 'countersign.config.js'];

function findConfig(file: string | undefined): string {
  const found = (file ? [file] : DEFAULT_CONFIG_FILES).map((name) => resolve(name)).find((path) => existsSync(path));
  if (found) return found;
  throw new ConfigError(
    file
      ? `There is no config at ${resolve(file)}. Check the path after --config.`
      : 'There is no countersign.config.ts here. Run `countersign init`, or pass --config FILE. For a Nest app, see --module.',
  );
}

/** Imports and checks a config file: the one given, or the default one in the working directory. */
export async function loadSettings(file?: string): Promise<Settings> {
  const path = findConfig(file);
  let exported: { default?: unknown };
  try {
    exported = await createJiti(import.meta.url, { interopDefault: false }).import(path);
  } catch (error) {
    throw new ConfigError(`Fix the config: ${path} did not load: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`, {
      cause: error,
    });
  }
  if (exported.default === undefined) {
    throw new ConfigError(`${path} has no default export. End it with \`export default defineConfig({ agent })\`.`);
  }
  return parseSettings(exported.default);
}
