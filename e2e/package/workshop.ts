import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { ROOT } from '../support/server-process.js';
import { run } from '../support/user-shell.js';

/** Gives a maker of empty folders, which are removed when the file's tests end. */
export function useFolders(): () => Promise<string> {
  const made: string[] = [];
  afterAll(() => Promise.all(made.map((folder) => rm(folder, { recursive: true, force: true }))));
  return async () => {
    const folder = await mkdtemp(join(tmpdir(), 'countersign-package-'));
    made.push(folder);
    return folder;
  };
}

/** Fills a folder as a clone would be filled if the working tree were committed now. */
export async function copySource(folder: string): Promise<void> {
  const { stdout } = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of stdout.split('\0'))
    if (file && existsSync(join(ROOT, file))) await cp(join(ROOT, file), join(folder, file));
}
