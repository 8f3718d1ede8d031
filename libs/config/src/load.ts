import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import { ConfigError, messageOf } from './config-error.js';

export const DEFAULT_CONFIG_FILES = ['countersign.config.ts', 'countersign.config.mjs', 'countersign.config.js'];

export function findConfig(file: string | undefined): string {
  const found = (file ? [file] : DEFAULT_CONFIG_FILES).map((name) => resolve(name)).find((path) => existsSync(path));
  if (found) return found;
  throw new ConfigError(
    file
      ? `There is no config at ${resolve(file)}. Check the path after --config.`
      : 'There is no countersign.config.ts here. Run `countersign init`, or pass --config FILE. For a Nest app, see --module.',
  );
}

/** Imports a file of the builder's, which may be TypeScript. */
export function importFile<Exports>(path: string): Promise<Exports> {
  return createJiti(import.meta.url, { interopDefault: false }).import(path);
}

/** The default export of the file given, or of the usual one in the working directory. */
export async function importConfig(file?: string): Promise<unknown> {
  const path = findConfig(file);
  let exported: { default?: unknown };
  try {
    exported = await importFile(path);
  } catch (error) {
    throw new ConfigError(`Fix the config: ${path} did not load: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`, {
      cause: error,
    });
  }
  if (exported.default === undefined) {
    throw new ConfigError(`${path} has no default export. End it with \`export default defineConfig({ agent })\`.`);
  }
  return exported.default;
}
