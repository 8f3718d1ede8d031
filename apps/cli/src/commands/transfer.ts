import { existsSync } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ConfigError } from '@app/config';
import { errorCode, exportData, importData, Store } from '@app/store';
import { databaseOf, type DataOptions, reportToStandardError } from '../options.js';
import { count } from '../print.js';

async function withFile(file: string, flags: 'r' | 'wx', use: (handle: FileHandle) => Promise<void>): Promise<void> {
  const handle = await open(file, flags, 0o600).catch((error: unknown) => {
    const problem =
      errorCode(error) === 'EEXIST'
        ? 'exists already. Name a new file.'
        : `did not open (${errorCode(error)}). Check the path.`;
    throw new ConfigError(`${file} ${problem}`, { cause: error });
  });
  try {
    if (!(await handle.stat()).isFile()) throw new ConfigError(`${file} is not a file. Check the path.`);
    await use(handle);
  } finally {
    await handle.close();
  }
}

export async function exportTo(file: string, options: DataOptions): Promise<void> {
  const location = databaseOf(options);
  if ('directory' in location && !existsSync(join(location.directory, 'postgres'))) {
    throw new ConfigError(`There is no data in ${options.dataDir}. Pass --data-dir, or set DATABASE_URL.`);
  }
  const store = await Store.openToRead(location, reportToStandardError);
  await withFile(file, 'wx', async (handle) => {
    const rows = await exportData(store, (lines) => handle.appendFile(lines)).catch(async (error: unknown) => {
      await rm(file);
      throw error;
    });
    await handle.sync();
    console.log(`Wrote ${count(rows, 'row')} to ${file}.`);
  }).finally(() => store.close());
}

export function importFrom(file: string, options: DataOptions): Promise<void> {
  return withFile(file, 'r', async (handle) => {
    const store = await Store.open(databaseOf(options), reportToStandardError);
    // Opened only when it is iterated: readline drops the lines that it reads before anyone listens.
    const lines = { [Symbol.asyncIterator]: () => handle.readLines({ autoClose: false })[Symbol.asyncIterator]() };
    console.log(`Imported ${count(await importData(store, lines).finally(() => store.close()), 'row')}.`);
  });
}
