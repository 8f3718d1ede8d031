import { MigrationExecutor } from 'typeorm';
import { SCHEMA } from '../entities/columns.js';
import { migrations } from '../migrations/index.js';
import type { Database, Sql } from './database.js';
import { errorCode, StoreError } from './store-error.js';
import { lockTables } from './table-locks.js';

export const JOBS_SCHEMA = `${SCHEMA}_jobs`;

const INSUFFICIENT_PRIVILEGE = '42501';

/** For a step that makes tables. */
export function rethrowNamingRights(error: unknown): never {
  if (errorCode(error) !== INSUFFICIENT_PRIVILEGE) throw error;
  throw new StoreError(
    `The database user may not create our schemas or their tables. Grant it CREATE on the database, or make it the owner of the schemas ${SCHEMA} and ${JOBS_SCHEMA}.`,
    { cause: error },
  );
}

function refuseUnknown(applied: string[]): void {
  const unknown = applied.find((name) => !migrations.some((known) => known.name === name));
  if (unknown) {
    throw new StoreError(`A newer Countersign wrote this database (migration ${unknown}). Upgrade this installation.`);
  }
}

/** Brings the schema up to date in one transaction. Nodes that start together take turns. */
export async function migrate(database: Database): Promise<void> {
  const runner = database.orm.createQueryRunner();
  try {
    await runner.startTransaction();
    await runner.query(`SELECT pg_advisory_xact_lock(hashtext('${SCHEMA}.migrate'))`);
    // Asked first, because even IF NOT EXISTS takes the right to create schemas.
    for (const schema of [SCHEMA, JOBS_SCHEMA])
      if (!(await runner.hasSchema(schema))) await runner.createSchema(schema, true);
    const executor = new MigrationExecutor(database.orm, runner);
    refuseUnknown((await executor.getExecutedMigrations()).map(({ name }) => name));
    if ((await executor.getPendingMigrations()).length > 0) await lockTables(runner);
    await executor.executePendingMigrations();
    await runner.commitTransaction();
  } catch (error) {
    if (runner.isTransactionActive) await runner.rollbackTransaction();
    rethrowNamingRights(error);
  } finally {
    await runner.release();
  }
}

/** The names of the migrations that a database has had, in order. */
export async function appliedMigrations(sql: Sql): Promise<string[]> {
  return (await sql.rows<{ name: string }>(`SELECT name FROM ${SCHEMA}.migrations ORDER BY id`)).map(
    ({ name }) => name,
  );
}

/** For commands that only read, which must not migrate what older nodes still serve. Columns that it lacks read as undefined. */
export async function fitToSchema(database: Database): Promise<void> {
  const [table] = await database.rows<{ name: string | null }>(`SELECT to_regclass('${SCHEMA}.migrations') AS name`);
  if (!table?.name) throw new StoreError('This database holds no Countersign data. Check DATABASE_URL or --data-dir.');
  refuseUnknown(await appliedMigrations(database));
  const present = await database.rows<{ name: string }>(
    `SELECT table_name || '.' || column_name AS name FROM information_schema.columns WHERE table_schema = '${SCHEMA}'`,
  );
  for (const { tableName, columns } of database.orm.entityMetadatas)
    for (const column of columns.filter(({ isVirtualProperty }) => !isVirtualProperty))
      column.isSelect &&= present.some(({ name }) => name === `${tableName}.${column.databaseName}`);
}
