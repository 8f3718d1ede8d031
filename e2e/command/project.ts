import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scratchFolder } from '../support/database.js';
import { ROOT } from '../support/server-process.js';

export const STARTER = `${ROOT}examples/starter/countersign.config.ts`;

/** Leaves the secret to the data, as on a first try. */
export const NO_SECRET = { COUNTERSIGN_SECRET: undefined };

/** A builder's folder with these files, in which the package looks installed. */
export async function project(files: Record<string, string> = {}): Promise<string> {
  const folder = await scratchFolder();
  await mkdir(join(folder, 'node_modules'));
  await symlink(ROOT, join(folder, 'node_modules/countersign'));
  for (const name of ['@openai', 'zod'])
    await symlink(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  return folder;
}
