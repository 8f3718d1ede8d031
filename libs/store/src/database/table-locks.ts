import { setTimeout as sleep } from 'node:timers/promises';
import type { QueryRunner } from 'typeorm';
import { SCHEMA } from '../entities/columns.js';
import { errorCode, StoreError } from './store-error.js';

/** Less than Postgres takes to look for a deadlock, so that we give way before it ends a node's statement. */
const WAIT_MS = 250;
const PAUSE_MS = 1000;
const GIVE_UP_MS = 60_000;
const LOCK_NOT_AVAILABLE = '55P03';

async function tryToLock(runner: QueryRunner, tables: string): Promise<boolean> {
  await runner.query(`SAVEPOINT locking; SET LOCAL lock_timeout = ${WAIT_MS}`);
  try {
    await runner.query(`LOCK ${tables} IN ACCESS EXCLUSIVE MODE; SET LOCAL lock_timeout = DEFAULT`);
    return true;
  } catch (error) {
    if (errorCode(error) !== LOCK_NOT_AVAILABLE) throw error;
    await runner.query('ROLLBACK TO locking');
    return false;
  }
}

/**
 * Locks our tables for the rest of the runner's transaction. Every statement queues behind a lock that is waited for,
 * so one long reader would stop all running nodes. This waits briefly, steps back, and tries again.
 */
export async function lockTables(runner: QueryRunner): Promise<void> {
  // Sessions first, as a commit takes them.
  const [{ tables }]: [{ tables: string | null }] = await runner.query(
    `SELECT string_agg(format('%I.%I', schemaname, tablename), ', ' ORDER BY tablename <> 'sessions') AS tables
     FROM pg_tables WHERE schemaname = '${SCHEMA}' AND tablename = ANY ($1)`,
    [runner.dataSource.entityMetadatas.map(({ tableName }) => tableName)],
  );
  if (!tables) return;
  // This one holds up no node. It ends any autovacuum, which gives way only to a longer wait than ours.
  await runner.query(`LOCK ${tables} IN SHARE UPDATE EXCLUSIVE MODE`);
  for (const started = performance.now(); !(await tryToLock(runner, tables)); await sleep(PAUSE_MS)) {
    if (performance.now() - started < GIVE_UP_MS) continue;
    throw new StoreError(
      'The database could not be migrated, because a long transaction, such as an export or a backup, is using its tables. Nothing was changed. Start again once that has ended.',
    );
  }
}
