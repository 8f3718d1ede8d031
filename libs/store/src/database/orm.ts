import type { Pool, PoolConfig } from 'pg';
import { DataSource, QueryFailedError, type QueryRunner } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { SCHEMA } from '../entities/columns.js';
import { entities } from '../entities/index.js';
import { migrations } from '../migrations/index.js';
import type { ErrorReporter, Send } from './connections.js';
import { asOutage } from './unavailable.js';

export function openOrm(pool: PoolConfig, report: ErrorReporter): Promise<DataSource> {
  return new DataSource({
    type: 'postgres',
    schema: SCHEMA,
    entities,
    migrations,
    installExtensions: false,
    isolationLevel: 'READ COMMITTED',
    extra: pool,
    poolErrorHandler: (error: unknown) => report(error, 'keeping a database connection'),
  }).initialize();
}

export const poolOf = (orm: DataSource): Pool => (orm.driver as PostgresDriver).master;

function rethrowUnwrapped(error: unknown): never {
  throw asOutage(error instanceof QueryFailedError ? error.driverError : error) ?? error;
}

/** Has TypeORM use `send` outside its own transactions, and throw our error for an outage in the place of its own. */
export function routeStatements(orm: DataSource, send: Send): void {
  const borrowed = { query: (text: string, values?: unknown[]) => send({ text, values }) };
  const createRunner = orm.createQueryRunner.bind(orm);
  orm.createQueryRunner = (mode): QueryRunner => {
    const runner = createRunner(mode);
    const [connect, query] = [runner.connect.bind(runner), runner.query.bind(runner)];
    return Object.assign(runner, {
      connect: () => (runner.isTransactionActive ? connect() : Promise.resolve(borrowed)),
      query: (...given: Parameters<typeof query>) => query(...given).catch(rethrowUnwrapped),
    });
  };
}
