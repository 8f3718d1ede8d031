import { mkdir } from 'node:fs/promises';
import { Database, type ErrorReporter } from './database.js';
import { lockDirectory } from './directory-lock.js';
import { EmbeddedPostgres } from './embedded-postgres.js';
import { errorCode, noRoomIn, StoreError } from './store-error.js';

const UPKEEP_INTERVAL_MS = 10 * 60_000;

export async function makeDataDirectory(directory: string): Promise<void> {
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
  } catch (error) {
    if (errorCode(error) === 'ENOSPC') throw noRoomIn(directory, error);
    throw new StoreError(
      `Cannot use ${directory} for data (${errorCode(error)}). Pass another --data-dir (\`dataDir\` in a program).`,
      {
        cause: error,
      },
    );
  }
}

export async function openEmbedded(directory: string, report: ErrorReporter): Promise<Database> {
  await makeDataDirectory(directory);
  const lock = await lockDirectory(directory);
  const postgres = await EmbeddedPostgres.start(directory, report).catch(async (error: unknown) => {
    await lock.release();
    throw error;
  });
  const database = await Database.connect(postgres.poolConfig(), report, {
    announce: (url) => lock.announce(url),
    async close() {
      clearInterval(upkeep);
      await postgres.close();
      await lock.release();
    },
  });
  // PGlite has no autovacuum and no checkpointer.
  const upkeep = setInterval(() => {
    database
      .rows('VACUUM ANALYZE')
      .then(() => database.rows('CHECKPOINT'))
      .catch((error: unknown) => report(error, 'vacuuming the embedded database'));
  }, UPKEEP_INTERVAL_MS).unref();
  return database;
}
