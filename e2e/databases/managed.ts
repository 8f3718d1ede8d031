import { onTestFinished } from 'vitest';
import { parseSettings } from '@app/config';
import { startServer } from '@app/server';
import { type DatabaseLocation, Store } from '@app/store';
import { Rig } from '../engine/rig.js';
import { agent } from '../engine/shop.js';
import { apiAt } from '../support/api.js';
import { postgresUrl } from '../support/database.js';
import { FakeModel, says } from '../support/fake-model.js';
import { query } from '../support/postgres.js';
import { SECRET, tokenFor } from '../support/server-process.js';

export const nameOf = ({ url }: { url: string }): string => new URL(url).pathname.slice(1);

/** Changes what new connections to the database get, and ends those that it has. */
export async function alter(database: { url: string }, change: string): Promise<void> {
  await alterForNew(database, change);
  const ending = `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1`;
  await query(postgresUrl ?? '', ending, [nameOf(database)]);
}

/** The connections that are open stay as they are, like those to a primary that has been replaced. */
export async function alterForNew(database: { url: string }, change: string): Promise<void> {
  await query(postgresUrl ?? '', `ALTER DATABASE ${nameOf(database)} ${change}`);
}

export const READ_ONLY = 'SET default_transaction_read_only = on';
export const WRITABLE = 'RESET default_transaction_read_only';

/** A store and an engine on a database of the test's own, until the test ends. */
export async function rigOn(database: DatabaseLocation): Promise<Rig> {
  const rig = new Rig();
  rig.model = await FakeModel.start();
  rig.model.otherwise = says('Fine.');
  onTestFinished(() => rig.model.close());
  rig.store = await Store.open(database, (error, doing) => void rig.logs.push(`${doing}: ${String(error)}`));
  onTestFinished(() => rig.halt().then(() => rig.store.close()));
  return rig;
}

/** A node in this process that takes no jobs, until the test ends. */
export async function apiOn(database: DatabaseLocation, config: object = {}) {
  const logs: string[] = [];
  const note = (fields: object) => void logs.push('err' in fields ? String(fields.err) : '');
  const server = await startServer({
    settings: parseSettings({ agent: agent('Desk'), provider: { baseUrl: 'http://127.0.0.1:1' }, ...config }),
    database,
    host: '127.0.0.1',
    port: 0,
    role: 'api',
    version: '0',
    log: { info: note, warn: note, error: note },
    secret: SECRET,
  });
  onTestFinished(() => server.stop());
  const token = await tokenFor('staff', ['operator', 'reviewer']);
  return { ...server, logs, token, api: apiAt(server.url, token) };
}
