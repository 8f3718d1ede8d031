import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DatabaseLocation, ErrorReporter } from './database/database.js';
import { migrate } from './database/migrate.js';
import { connectToServer } from './database/server.js';
import { errorCode, noRoomIn, StoreError } from './database/store-error.js';
import { SCHEMA } from './entities/columns.js';

const newSecret = (): string => randomBytes(32).toString('base64url');

/** In a file, because a command cannot open the embedded database while a server has it. */
async function secretInDirectory(directory: string): Promise<string> {
  const file = join(directory, 'secret');
  if (!existsSync(file)) {
    const { makeDataDirectory } = await import('./database/embedded.js');
    await makeDataDirectory(directory);
    // A link appears whole or not at all, and fails if another process was first.
    const unfinished = `${file}.${process.pid}`;
    await writeFile(unfinished, newSecret(), { mode: 0o600, flush: true }).catch((error: unknown) => {
      throw errorCode(error) === 'ENOSPC' ? noRoomIn(directory, error) : error;
    });
    await link(unfinished, file).catch((error: unknown) => {
      if (errorCode(error) !== 'EEXIST') throw error;
    });
    await rm(unfinished);
  }
  const secret = (await readFile(file, 'utf8')).trim();
  if (!secret) throw new StoreError(`${file} is empty. Delete it to get a new secret.`);
  return secret;
}

async function secretOnServer(location: { url: string }, report: ErrorReporter): Promise<string> {
  const database = await connectToServer(location, report);
  try {
    const [table] = await database.rows<{ name: string | null }>(`SELECT to_regclass('${SCHEMA}.settings') AS name`);
    if (!table?.name) await migrate(database);
    const [row] = await database.rows<{ value: string }>(
      `INSERT INTO ${SCHEMA}.settings AS kept (name, value) VALUES ('secret', $1)
       ON CONFLICT (name) DO UPDATE SET value = kept.value RETURNING value`,
      [newSecret()],
    );
    if (!row) throw new Error('The secret was not stored.');
    return row.value;
  } finally {
    await database.close();
  }
}

/** The token secret that is kept with the data. The first call makes it. */
export function readSecret(location: DatabaseLocation, report: ErrorReporter): Promise<string> {
  return 'url' in location ? secretOnServer(location, report) : secretInDirectory(location.directory);
}
