import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import type { Pool } from 'pg';
import { Database, type ErrorReporter } from './database.js';
import { lockDirectory } from './directory-lock.js';
import { errorCode, StoreError } from './store-error.js';

const UPKEEP_INTERVAL_MS = 10 * 60_000;

/** A kill during set-up leaves files that never start, so they get their real name only when complete. */
async function openFiles(directory: string): Promise<PGlite> {
  const files = join(directory, 'postgres');
  if (!existsSync(files)) {
    const unfinished = `${files}.unfinished`;
    await rm(unfinished, { recursive: true, force: true });
    await (await PGlite.create(unfinished)).close();
    await rename(unfinished, files);
  }
  return PGlite.create(files);
}

/** PGlite answers in microtasks, so a chain of queries would starve sockets and timers. */
function yieldBeforeEachCheckout(pool: Pool): void {
  const connect = pool.connect.bind(pool);
  Object.assign(pool, {
    connect: (callback?: Parameters<Pool['connect']>[0]) =>
      callback ? void setImmediate(() => connect(callback)) : new Promise(setImmediate).then(() => connect()),
  });
}

export async function makeDataDirectory(directory: string): Promise<void> {
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new StoreError(`Cannot use ${directory} for data (${errorCode(error)}). Pass another --data-dir.`, {
      cause: error,
    });
  }
}

export async function openEmbedded(directory: string, report: ErrorReporter): Promise<Database> {
  await makeDataDirectory(directory);
  const lock = await lockDirectory(directory);
  const pglite = await openFiles(directory).catch(async (error: unknown) => {
    await lock.release();
    throw new StoreError(`The database in ${directory} did not open. Restore it, or pass another --data-dir.`, {
      cause: error,
    });
  });
  const pool = Object.assign({}, createPgConfig(pglite), { max: 1, idleTimeoutMillis: 0 });
  const database = await Database.connect(pool, report, {
    announce: (url) => lock.announce(url),
    async close() {
      clearInterval(upkeep);
      await pglite.close();
      await lock.release();
    },
  });
  yieldBeforeEachCheckout(database.pool);
  // PGlite has no autovacuum and no checkpointer.
  const upkeep = setInterval(() => {
    database
      .rows('VACUUM ANALYZE')
      .then(() => database.rows('CHECKPOINT'))
      .catch((error: unknown) => report(error, 'vacuuming the embedded database'));
  }, UPKEEP_INTERVAL_MS).unref();
  return database;
}
