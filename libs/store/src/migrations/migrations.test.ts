import pg from 'pg';
import { describe, expect, it } from 'vitest';
import { embeddedDatabase, postgresUrl, serverDatabase } from '../../../../e2e/support/database.js';
import { type DatabaseLocation, Store } from '../index.js';
import { wholeCallsUntil } from '../journal/stored-call.js';

const UNDO_CALLERS = `ALTER TABLE countersign.sessions DROP caller; DELETE FROM countersign.migrations WHERE name LIKE 'Callers%'`;

const open = (location: DatabaseLocation) => Store.open(location, (error) => expect.fail(String(error)));

async function driftIn(location: DatabaseLocation): Promise<string[]> {
  const store = await open(location);
  const { upQueries } = await store.database.orm.driver.createSchemaBuilder().log();
  await store.close();
  return upQueries.map(({ query }) => query);
}

it('leave the embedded database as the entities describe it', async () => {
  expect(await driftIn(await embeddedDatabase())).toEqual([]);
});

it('are refused by a release that is older than the data', async () => {
  const location = await embeddedDatabase();
  const store = await open(location);
  await store.database.rows(
    `INSERT INTO countersign.migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')`,
  );
  await store.close();
  await expect(open(location)).rejects.toThrow(/A newer Countersign wrote this database/);
});

describe.skipIf(!postgresUrl)('on a Postgres server', () => {
  it('run once when nodes start together, and match the entities', async () => {
    const location = await serverDatabase();
    expect(await Promise.all([1, 2, 3].map(() => driftIn(location)))).toEqual([[], [], []]);
  });

  it('let running nodes go on while they wait for a long reader', async () => {
    const location = await serverDatabase();
    const running = await open(location);
    await running.database.rows(UNDO_CALLERS);
    const reader = new pg.Client(location.url);
    await reader.connect();
    await reader.query('BEGIN; SELECT FROM countersign.sessions');

    const upgraded = driftIn(location);
    const waiting = `SELECT FROM pg_locks WHERE relation = 'countersign.sessions'::regclass AND NOT granted
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
    await expect.poll(() => running.database.rows(waiting), { interval: 20 }).toHaveLength(1);
    expect(await running.database.rows('SELECT FROM countersign.sessions')).toEqual([]);

    await reader.end();
    expect(await upgraded).toEqual([]);
    await running.close();
  });

  it('keep calls whole for a week after an upgrade, and not at all in a new database', async () => {
    const location = await serverDatabase();
    const older = await open(location);
    expect(await wholeCallsUntil(older.database)).toBe(0);
    await older.database.rows(UNDO_CALLERS);
    await (await open(location)).close();
    expect(((await wholeCallsUntil(older.database)) - Date.now()) / 86_400_000).toBeCloseTo(7, 0);
    await older.close();
  });

  it('touch only schemas of our own', async () => {
    const store = await open(await serverDatabase());
    const schemas = await store.database.rows<{ name: string }>(
      `SELECT DISTINCT relnamespace::regnamespace::text AS name FROM pg_class WHERE oid > 16384 ORDER BY 1`,
    );
    await store.close();
    expect(schemas.map(({ name }) => name)).toEqual(['countersign', 'countersign_jobs', 'pg_toast']);
  });
});
