import { setTimeout as sleep } from 'node:timers/promises';
import { createAdapter } from '@socket.io/postgres-adapter';
import { Server } from 'socket.io';
import { expect, it, onTestFinished } from 'vitest';
import { openNotifyPool } from '@app/store';
import { postgresUrl, serverDatabase } from '../support/database.js';
import { query } from '../support/postgres.js';

/** The adapter connects again within three seconds. */
const RECONNECTED_MS = 3500;

it.skipIf(!postgresUrl)('keeps a connection to publish on, after one is lost in the middle of LISTEN', async () => {
  const { url } = await serverDatabase();
  const pool = await openNotifyPool(url, () => undefined);
  pool.once('acquire', (client) => {
    client.connection.stream.cork();
    setImmediate(() => client.connection.stream.destroy());
  });
  const io = new Server({ adapter: createAdapter(pool) });
  onTestFinished(async () => {
    await io.sockets.adapter.close();
  });
  const listeners = async () =>
    (await query(url, `SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN "%'`))
      .length;

  await expect.poll(listeners).toBeGreaterThan(0);
  await sleep(RECONNECTED_MS);
  expect(await listeners()).toBe(1);
  expect((await pool.query('SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
});
